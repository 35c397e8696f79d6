"""Proofs, and the referee: what it accepts, and that it can refuse. These need `veripb` on PATH."""

import ast
import os
import pickle
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import knighttour
import pytest
from knighttour import Problem, referee
from problems import moves_of, random_problem, read_by_referee, with_random_clues

HERE = Path(__file__).parent
CORNER = "size({}). givenmove(2,3,4,4). givenmove(4,4,3,2)."
FAR_APART = "size(8). open. clue(1,1,5). clue(8,8,9)."


def prove(name, problem):
    with pytest.raises(knighttour.NoTour) as refusal:
        knighttour.solve(Problem.parse(problem) if isinstance(problem, str) else problem, proof=name)
    return refusal.value.reason


def judged(name):
    return referee.main([str(name)])


def edit(name, extension, change):
    path = name.with_suffix(extension)
    text = path.read_text()
    assert change(text) != text
    path.write_bytes(change(text).encode())


def graph(edges):
    count = max(max(edge) for edge in edges) + 1
    return f"p edge {count} {len(edges)}\n" + "".join(f"e {one + 1} {other + 1}\n" for one, other in edges)


def petersen(n):
    return graph([e for i in range(n) for e in [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n)]])


@pytest.fixture
def name(tmp_path):
    assert shutil.which("veripb"), "cargo install veripb --version 3.0.2 --locked"
    return tmp_path / "why"


@pytest.mark.parametrize(
    "kind, problem",
    [
        ("too-few-squares", "size(1,2). leaper(0,1)."),
        ("bad-move", "size(8). open. givenmove(0,0,1,2)."),
        ("bad-move", "size(8). givenmove(-1,2,1,1)."),
        ("clash", "size(8). givenmove(1,1,2,3). givenmove(2,3,1,1)."),
        ("bad-end", "size(8). start(1,1). end(1,1)."),
        ("bad-end", "size(8). start(9,9)."),
        ("colours", "size(7)."),
        ("colours", "size(7). open. start(1,2)."),
        ("colours", "size(3,3,3)."),
        ("loop", CORNER.format(8)),
        ("disconnected", "size(4,40)."),
        ("separator", "size(4). open."),
        ("weights", "size(12). leaper(1,6). open."),
        ("search", petersen(5)),
        ("search", petersen(47)),
        ("theorem", "size(2,100000)."),
        ("bad-clue", "size(6). clue(1,1,37)."),
        ("clue-clash", "size(6). clue(1,1,5). clue(3,3,5)."),
        ("no-route", "size(6). clue(1,1,5). clue(2,2,6)."),
        ("no-route", FAR_APART),
        ("no-route", "size(30). open. clue(1,1,5). clue(1,2,405)."),
        ("colours", "size(5). open. clue(1,1,8)."),
        ("search", "size(5). open. clue(1,1,13). clue(3,3,5). clue(5,5,21). clue(1,5,17)."),
    ],
    ids=lambda value: value[:24],
)
def test_each_kind_is_accepted(name, kind, problem):
    assert prove(name, problem).kind == kind
    assert judged(name) == 0


def test_random_problems_are_proved_or_write_nothing(name):
    rng, proved = random.Random(1), 0
    for problem in (random_problem(rng, 6) for _ in range(500)):
        try:
            knighttour.solve(problem, proof=name)
            assert not list(name.parent.iterdir())
        except knighttour.NoTour:
            assert judged(name) == 0, problem
            proved += 1
            for path in name.parent.iterdir():
                path.unlink()
    assert proved > 200


def test_wrong_clues_are_proved_wrong(name):
    rng, kinds = random.Random(4), set()
    for problem, numbering, clues in (with_random_clues(rng, 6) for _ in range(250)):
        wrong = Problem.parse(str(problem), clues=[*clues, (rng.choice(numbering)[0], rng.choice(numbering)[1])])
        if knighttour.count(wrong, limit=1) == 0:
            kinds.add(prove(name, wrong).kind)
            assert judged(name) == 0, wrong
    assert kinds >= {"clue-clash", "no-route", "no-step", "search"}


def test_the_proof_of_a_wrong_entry_does_not_fit_the_right_one(name):
    puzzle = knighttour.puzzle(6, difficulty="fiendish")
    for step in [step for step in range(1, 35) if puzzle.solution[step - 1] not in puzzle.cells][::3]:
        square = puzzle.solution[step - 1]
        prove(name, Problem.parse(str(puzzle), clues={square: step + 2}))
        assert judged(name) == 0
        name.with_suffix(".lp").write_text(str(Problem.parse(str(puzzle), clues={square: step})))
        assert judged(name) == 1


@pytest.mark.parametrize(
    "problem",
    [
        CORNER.format(1000),
        "size(1000). givenmove(2,3,4,4). givenmove(3,2,5,3).",
        "size(1000). open. forbidden(2,3). forbidden(3,2). forbidden(500,500). forbidden(600,600).",
        "size(1000). start(500,500). end(500,501). givenmove(2,3,4,4). givenmove(4,4,3,2).",
        "size(1000). open. givenmove(2,3,4,4). givenmove(3,2,5,3). givenmove(2,4,4,5). givenmove(3,1,5,2)."
        "givenmove(3,3,5,4).",
    ],
)
def test_a_conflict_in_a_corner_is_proved_there(name, problem):
    prove(name, problem)
    places = re.findall(r"[ _mlb](\d+)_(\d+)", name.with_suffix(".opb").read_text())
    assert max(int(number) for place in places for number in place) <= 6 and judged(name) == 0


def whole_board(text):
    links = [f"l{a[0]}_{a[1]}_{b[0]}_{b[1]}" for a, b in sorted(moves_of(Problem(8))) if a < b]
    return text + "@noloop" + "".join(f" -1 {link}" for link in links) + " >= -63 ;\n"


@pytest.mark.parametrize(
    "extension, change, fault",
    [
        (".lp", lambda text: text.replace("givenmove(2,3,4,4).\n", ""), "does not follow"),
        (".lp", lambda text: text + "open.\n", "does not follow"),
        (".lp", lambda text: text + "extramove(1,1,8,8).\n", "does not follow"),
        (".lp", lambda text: text + "%* a remark *% extramove(1,1,8,8).\n", "no plain fact"),
        (".lp", lambda text: text + "size(9).\n", "one size"),
        (".lp", lambda text: "", "one size"),
        (".opb", lambda text: text + "@given +1 m1_1_2_3 >= 1 ;\n", "does not follow"),
        (".opb", lambda text: text + "@impossible >= 1 ;\n", "does not follow"),
        (".opb", lambda text: text + "@noloop >= 1 ;\n", "does not follow"),
        (".opb", lambda text: text + "+1 m1_1_2_3 >= 1 ;\n", "not a constraint"),
        (".opb", lambda text: text[:-1] + " +1 m1_1_2_3 >= 1 ;\n", "not a constraint"),
        (".opb", whole_board, "does not follow"),
        (".opb", lambda text: text.replace("-1 l", "-2 l", 1), "not a constraint"),
        (".opb", lambda text: text.replace("+1 l", "-1 l", 1), "does not follow"),
        (".opb", lambda text: text.replace(">= -3", ">= -2"), "does not follow"),
        (".opb", lambda text: text.replace("proof 4", "proof 5"), "from 1 to 4"),
        (".opb", lambda text: re.sub("@noloop.*\n", "", text), "VeriPB does not accept"),
        (".pbp", lambda text: text[: text.index("output")], "cut short"),
        (".pbp", lambda text: text.replace("rup >= 1 ;\n", ""), "VeriPB does not accept"),
        (".pbp", lambda text: text.replace("UNSAT : -1", "NONE"), "no place"),
        (".pbp", lambda text: text.replace("rup >= 1", "a >= 1"), "no place"),
        (".pbp", lambda text: text.replace("rup >= 1", "pol 1 ; a >= 1"), "no place"),
        (".pbp", lambda text: text + "\u00e9", "no place"),
    ],
)
def test_damage_is_refused(name, capsys, extension, change, fault):
    prove(name, CORNER.format(8))
    assert judged(name) == 0
    edit(name, extension, change)
    assert judged(name) == 1 and fault in capsys.readouterr().out


def write_proof(name, facts, constraints):
    name.with_suffix(".lp").write_text(facts)
    name.with_suffix(".opb").write_text("* knighttour proof 2\n" + constraints)
    name.with_suffix(".pbp").write_text("\n".join([referee.FRAME[0], "rup >= 1 ;", *referee.FRAME[1:], ""]))


def test_a_step_is_no_link(name, capsys):
    write_proof(name, "size(5). open. clue(1,1,1).", "@square_1_1 +1 s1_1_1 >= 1 ;\n@link -1 s1_1_1 >= 0 ;\n")
    assert judged(name) == 1 and "why.opb:3: this constraint does not follow" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("facts", "code"),
    [("", 0), ("surface(cylinder).", 1), ("surface(cylinder). givenmove(1,1,1,2). givenmove(1,1,1,3).", 0)],
)
def test_three_squares_are_too_few_only_if_they_form_no_cycle(name, facts, code):
    write_proof(name, f"size(1,3). leaper(0,1). {facts}", "@impossible >= 1 ;\n")
    assert judged(name) == code


def test_an_editor_may_have_saved_the_files(name):
    prove(name, CORNER.format(8))
    for extension in (".lp", ".opb", ".pbp"):
        edit(name, extension, lambda text: text.replace("\n", " \r\n") + "  \r\n\r\n")
    edit(name, ".lp", lambda text: "\ufeff% A loop\n" + text.replace(",", ", "))
    assert judged(name) == 0


def test_a_changed_factor_is_refused(name):
    prove(name, "size(12). leaper(1,6). open.")
    edit(name, ".pbp", lambda text: re.sub(r"pol (\d+)", r"pol \1 9 *", text))
    assert judged(name) == 1


@pytest.mark.parametrize("extensions", [[".lp"], [".opb"], [".pbp"], [".opb", ".pbp"]])
def test_the_proof_of_another_problem_is_refused(name, extensions):
    prove(name, "size(7).")
    prove(other := name.with_name("other"), "size(4,8).")
    for extension in extensions:
        shutil.copy(other.with_suffix(extension), name.with_suffix(extension))
    assert judged(name) == 1


def test_the_referee_finds_the_same_moves(tmp_path):
    rng = random.Random(2)
    for problem in (random_problem(rng, 7) for _ in range(400)):
        read = read_by_referee(problem, tmp_path)
        moves = {move for square in read.squares() for move in read.moves_at(square) if referee.OUTSIDE not in move}
        assert moves == moves_of(problem), problem


def test_the_referee_stands_alone(name):
    tree = ast.parse(Path(referee.__file__).read_text())
    imported = [n.module for n in ast.walk(tree) if isinstance(n, ast.ImportFrom)]
    imported += [each.name for n in ast.walk(tree) if isinstance(n, ast.Import) for each in n.names]
    assert {str(module).split(".")[0] for module in imported} <= sys.stdlib_module_names

    def code(*command, **environment):
        return subprocess.run([sys.executable, *command, name], env=os.environ | environment).returncode

    prove(name, "size(4).")
    assert code("-I", "-S", referee.__file__) == code("-m", "knighttour.referee") == 0
    assert code(referee.__file__, PATH="") == 2
    edit(name, ".lp", lambda text: "size(6).")
    assert code(referee.__file__) == 1
    name.with_suffix(".pbp").unlink()
    assert code(referee.__file__) == 2


@pytest.mark.parametrize("sample", ["colours", "corner", "search"])
def test_version_1_proofs_are_still_accepted(sample):
    assert judged(HERE / "proofs-v1" / sample) == 0


@pytest.mark.parametrize("sample", ["apart", "search"])
def test_version_2_proofs_are_still_accepted(sample):
    assert judged(HERE / "proofs-v2" / sample) == 0


@pytest.mark.parametrize("sample", ["parity", "forced"])
def test_version_3_proofs_are_still_accepted(sample):
    assert judged(HERE / "proofs-v3" / sample) == 0


def test_version_4_proofs_are_still_accepted():
    assert judged(HERE / "proofs-v4/graph") == 0


def test_the_referee_s_rules_of_symmetry_hold_for_every_symmetric_tour(name):
    rng, checked = random.Random(7), 0
    names = ["half", "quarter", "left_right", "top_bottom", "diagonal", "antidiagonal"]
    while checked < 150:
        rows, columns, ends = rng.randint(1, 4), rng.randint(1, 4), rng.choice(["", "open."])
        piece = " ".join(f"leaper{leap}." for leap in rng.sample([(0, 1), (1, 1), (1, 2), (0, 3)], rng.randint(1, 2)))
        hole = rng.choice(["", "", "forbidden(2,2)."]) if min(rows, columns) > 1 else ""
        text = f"size({rows},{columns}). {piece} {ends} {hole} symmetry({rng.choice(names)})."
        name.with_suffix(".lp").write_text(text)
        problem = referee.Problem(name.with_suffix(".lp"))
        for tour in knighttour.tours(Problem.parse(text), directed=True, limit=6):
            places = [*tour, *[referee.OUTSIDE] * problem.is_open]
            moves = set(zip(places, places[1:] + places[:1], strict=True))
            images = [
                {tuple(map(problem.symmetry.image, move))[::way] for move in moves} for way in problem.symmetry.ways
            ]
            assert moves in images and not problem.is_impossible(), text
            checked += 1


@pytest.mark.parametrize(("sample", "other"), [("parity", "half"), ("forced", "half"), ("forced", None)])
def test_a_proof_is_refused_for_another_symmetry(name, sample, other):
    for path in (HERE / "proofs-v3").glob(f"{sample}.*"):
        shutil.copy(path, name.with_suffix(path.suffix))
    edit(name, ".lp", lambda text: re.sub(r"symmetry\(\w+\)\.", f"symmetry({other})." if other else "", text))
    assert judged(name) == 1


def test_a_proof_that_is_not_written_is_an_error(name):
    with pytest.raises(knighttour.InputError, match="10\\^7 squares.*\n.*`proof`"):
        knighttour.solve(100_001, proof=name)
    with pytest.raises(knighttour.OutOfTime):
        knighttour.solve(3001, proof=name, time_limit=0.01)
    with pytest.raises(OSError, match="cannot write"):
        knighttour.solve(4, proof=name / "nowhere")
    assert not list(name.parent.iterdir())


def test_a_reason_has_its_deductions(name):
    reason = prove(name, CORNER.format(8))
    copy = pickle.dumps(reason)
    (step,) = reason.deductions
    assert (step.kind, step.squares, step.made, step.directed) == (
        "forced",
        ((1, 1),),
        (((1, 1), (2, 3)), ((1, 1), (3, 2))),
        False,
    )
    assert knighttour.explain(Problem.parse(CORNER.format(8))).reason.deductions == (step,)
    assert pickle.loads(copy) == reason and pickle.loads(copy).deductions == (step,)
    assert pickle.loads((HERE / "pickles-v1.pickle").read_bytes())[3].reason.deductions == ()
