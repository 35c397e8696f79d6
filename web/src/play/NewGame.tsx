import type { VNode } from "preact";
import type { Call } from "../engine/pool";
import { Task } from "../engine/task";
import { refusal } from "../engine/trouble";
import type { Problem, Shared } from "../engine/types";
import { withOpen } from "../explore/edits";
import { Button } from "../ui/buttons";
import { Choice, KindOfTour, Select } from "../ui/fields";
import { Outcome } from "../ui/Outcome";
import { capitalised, sizeName } from "../words";
import { type Game, gameOf, gameOfLink, takeUp } from "./game";
import { findGame, type Kind } from "./saved";

export const SIDES = [5, 6, 7, 8, 10, 12];
const GRADES = ["easy", "medium", "hard", "fiendish"].map((grade) => [grade, capitalised(grade)] as const);
const KINDS = [
  ["tour", "Make a tour"],
  ["puzzle", "Solve a puzzle"],
] as const;

export const making = new Task<void>();

export function boardOf(puzzle: Problem): Problem {
  return { ...puzzle, clues: new Int32Array() };
}

export function begin(work: (call: Call) => Promise<Game>): void {
  making.start(async (call) => takeUp(await work(call)));
}

async function newGame(call: Call, board: Problem, grade: string | undefined): Promise<Game> {
  if (grade === undefined) {
    const answer = await call("solve", board, undefined);
    if (answer.kind === "none") throw refusal(`this board has no tour: ${answer.reason.message}`);
    return gameOf(call, { problem: board, title: "" });
  }
  const seed = String(1 + Math.floor(Math.random() * 999_999));
  return gameOf(call, { problem: await call("puzzle", board, grade, seed), title: "", grade, seed });
}

/** The last game of the other kind, or else a new one on the same board. */
function switchTo(kind: Kind, { problem }: Shared): void {
  const link = findGame((saved) => saved.kind === kind)?.link;
  begin(async (call) => {
    if (link) return gameOfLink(call, link);
    return newGame(call, boardOf(problem), kind === "puzzle" ? "easy" : undefined);
  });
}

function isPlainSquare({ rows, columns, layers, surface, leapers, holes, given, extra, symmetry }: Problem): boolean {
  const isBare = holes.length + given.length + extra.length === 0 && layers === 1 && surface === "plane";
  return isBare && !symmetry && leapers.join() === "1,2" && rows === columns && SIDES.includes(rows);
}

export function NewGame({ game: { shared, kind } }: { game: Game }): VNode {
  const [board, grade] = [boardOf(shared.problem), kind === "puzzle" ? (shared.grade ?? "medium") : undefined];
  const sizes = SIDES.map((side) => [String(side), `${side} × ${side}`] as const);
  const resize = (side: string): void =>
    begin(async (call) => {
      const plain = await call("parse", `size(${side}).`);
      // A closed tour is kept only where there is one.
      const isOpen = board.open || (await call("solve", plain, undefined)).kind === "none";
      return newGame(call, withOpen(plain, isOpen), grade);
    });
  return (
    // Being drawn anew after a refusal also puts the controls back as the game has them.
    <section class={making.trouble.value ? "card troubled" : "card"} aria-label="New game">
      <Choice label="Game" value={kind} options={KINDS} onChange={(chosen) => switchTo(chosen, shared)} />
      <div class="fields">
        <Select
          label="Board"
          value={isPlainSquare(board) ? String(board.rows) : ""}
          options={isPlainSquare(board) ? sizes : [["", `Your own, ${sizeName(board)}`], ...sizes]}
          onChange={resize}
        />
        {grade && (
          <Select
            label="Grade"
            value={shared.grade ?? ""}
            options={shared.grade ? GRADES : [["", "Not graded"], ...GRADES]}
            onChange={(chosen) => begin((call) => newGame(call, board, chosen))}
          />
        )}
      </div>
      <KindOfTour open={board.open} onChange={(open) => begin((call) => newGame(call, withOpen(board, open), grade))} />
      {grade && (
        <div class="row">
          <Button onClick={() => begin((call) => newGame(call, board, grade))}>New puzzle</Button>
          <Button onClick={() => window.print()}>Print</Button>
        </div>
      )}
      <Outcome task={making} doing={grade ? "Making a puzzle" : "Setting up"} label="New game" />
    </section>
  );
}
