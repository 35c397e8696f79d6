import type { VNode } from "preact";
import type { Call } from "../engine/pool";
import { Task } from "../engine/task";
import { refusal } from "../engine/trouble";
import type { Problem, Shared } from "../engine/types";
import { withOpen, withoutKind } from "../explore/edits";
import { Button } from "../ui/buttons";
import { Choice, KindOfTour, Select } from "../ui/fields";
import { Outcome } from "../ui/Outcome";
import { capitalised, sentences, sizeName } from "../words";
import { type Game, gameOf, gameOfLink, shared as present, takeUp } from "./game";
import { findGame, type Kind } from "./saved";

export const SIDES = [5, 6, 7, 8, 10, 12];
const GRADES = ["easy", "medium", "hard", "fiendish"].map((grade) => [grade, capitalised(grade)] as const);
const KINDS = [
  ["tour", "Make a tour"],
  ["puzzle", "Solve a puzzle"],
] as const;

const PUZZLES = [
  ["", "Knight"],
  ["hidato", "Hidato"],
  ["numbrix", "Numbrix"],
  ["zip", "Zip"],
  ["zip walls", "Zip with walls"],
] as const;
const CELLS = [
  ["square", "Squares"],
  ["hex", "Hexagons"],
] as const;

export const making = new Task<void>();
const grading = new Task<string>();

present.subscribe(() => grading.settle());

export function boardOf(puzzle: Problem): Problem {
  const none = new Int32Array();
  if (puzzle.kind !== "zip") return { ...puzzle, clues: none };
  return { ...puzzle, clues: none, waypoints: none, forbidden: none, walls: none, start: undefined, end: undefined };
}

export function begin(work: (call: Call) => Promise<Game>): void {
  making.start(async (call) => takeUp(await work(call)));
}

async function newGame(call: Call, board: Problem, grade: string | undefined, hasWalls = false): Promise<Game> {
  if (grade === undefined) {
    const answer = await call("solve", board, undefined);
    if (answer.kind === "none") throw refusal(`this board has no tour: ${answer.reason.message}`);
    return gameOf(call, { problem: board, title: "" });
  }
  const seed = String(1 + Math.floor(Math.random() * 999_999));
  return gameOf(call, { problem: await call("puzzle", board, grade, seed, hasWalls), title: "", grade, seed });
}

/** The last game of the other kind, or else a new one on the same board. */
function switchTo(kind: Kind, { problem }: Shared): void {
  const link = findGame((saved) => saved.kind === kind)?.link;
  begin(async (call) => {
    if (link) return gameOfLink(call, link);
    return newGame(call, withoutKind(boardOf(problem)), kind === "puzzle" ? "easy" : undefined);
  });
}

function isPlainSquare({
  rows,
  columns,
  layers,
  surface,
  leapers,
  kind,
  holes,
  given,
  extra,
  symmetry,
}: Problem): boolean {
  const isBare = holes.length + given.length + extra.length === 0 && layers === 1 && surface === "plane";
  return isBare && !symmetry && (kind !== "" || leapers.join() === "1,2") && rows === columns && SIDES.includes(rows);
}

/** What the controls choose of a plain board. */
interface Setup {
  side: string;
  /** The kind of puzzle, and whether it has walls. */
  puzzle: string;
  cells: string;
}

async function plainGame(call: Call, { side, puzzle, cells }: Setup, isOpen: boolean, grade?: string): Promise<Game> {
  const [kind, walls] = puzzle.split(" ");
  const plain = await call("parse", `size(${side}). cells(${cells}). ${kind ? `puzzle(${kind}).` : ""}`);
  // A closed tour is kept only where there is one.
  const mustOpen = isOpen || kind === "zip" || (await call("solve", withOpen(plain, false), undefined)).kind === "none";
  return newGame(call, withOpen(plain, mustOpen), grade, walls !== undefined);
}

export function NewGame({ game: { shared, kind } }: { game: Game }): VNode {
  const [board, grade] = [boardOf(shared.problem), kind === "puzzle" ? (shared.grade ?? "medium") : undefined];
  const [sizes, hasWalls] = [
    SIDES.map((side) => [String(side), `${side} × ${side}`] as const),
    board.kind === "zip" && shared.problem.walls.length > 0,
  ];
  const setup: Setup = {
    side: String(SIDES.includes(board.rows) ? board.rows : 6),
    puzzle: hasWalls ? "zip walls" : board.kind,
    cells: board.isHexagonal ? "hex" : "square",
  };
  const choose = (name: keyof Setup) => (chosen: string) =>
    begin((call) => plainGame(call, { ...setup, [name]: chosen }, board.open, grade));
  const again = (on: Problem, chosen = grade): void => begin((call) => newGame(call, on, chosen, hasWalls));
  return (
    // Being drawn anew after a refusal also puts the controls back as the game has them.
    <section class={making.trouble.value ? "card troubled" : "card"} aria-label="New game">
      <Choice label="Game" value={kind} options={KINDS} onChange={(chosen) => switchTo(chosen, shared)} />
      <div class="fields">
        {grade && <Select<string> label="Kind" value={setup.puzzle} options={PUZZLES} onChange={choose("puzzle")} />}
        <Select<string> label="Cells" value={setup.cells} options={CELLS} onChange={choose("cells")} />
      </div>
      <div class="fields">
        <Select
          label="Board"
          value={isPlainSquare(board) ? String(board.rows) : ""}
          options={isPlainSquare(board) ? sizes : [["", `Your own, ${sizeName(board)}`], ...sizes]}
          onChange={choose("side")}
        />
        {grade && (
          <Select
            label="Grade"
            value={shared.grade ?? ""}
            options={shared.grade ? GRADES : [["", "Not graded"], ...GRADES]}
            onChange={(chosen) => again(board, chosen)}
          />
        )}
      </div>
      {board.kind !== "zip" && <KindOfTour open={board.open} onChange={(open) => again(withOpen(board, open))} />}
      {grade && (
        <div class="row">
          <Button onClick={() => again(board)}>New puzzle</Button>
          <Button onClick={() => window.print()}>Print</Button>
          <Button onClick={() => grading.start((call) => call("grade", shared.problem))}>Grade it</Button>
        </div>
      )}
      <Outcome task={making} doing={grade ? "Making a puzzle" : "Setting up"} label="New game" />
      <Outcome task={grading} doing="Grading" label="Its grade">
        {(text) => <p>{sentences(text)}</p>}
      </Outcome>
    </section>
  );
}
