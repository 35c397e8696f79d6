// Making a tour by hand.

import { computed, effect, untracked } from "@preact/signals";
import type { Stroke } from "../board/gestures";
import type { Scene } from "../board/scene";
import { ask } from "../engine/pool";
import { Task } from "../engine/task";
import type { Position, Problem } from "../engine/types";
import { NO_SQUARE, numbered, pairOf, squareIn } from "../squares";
import { dragging, inTurn } from "./dragging";
import { counselling, enter, game, isPath, played, rewind, shared } from "./game";
import type { Mode } from "./mode";

const path = computed((): number[] => played.value.map(([square]) => square));
const placing = new Task<{ problem: Problem; position: Position }>();

function consult(isHint: boolean): void {
  const [problem, squares] = [shared.peek()?.problem as Problem, path.peek()];
  counselling.start(async (call) => {
    const counsel = await call("advise", problem, squares);
    // A Zip has rules that say why.
    const isReasoned = isHint && problem.kind === "zip" && counsel.kind === "next" && squares.length > 0;
    return { counsel: isReasoned ? await call("hint", problem, played.peek().flat()) : counsel, isHint };
  });
}

effect(() => {
  const [now, squares] = [game.value, path.value];
  if (!now || !isPath(now.shared.problem)) return;
  const { problem } = now.shared;
  untracked(async () => {
    const placed = await placing.start(async (call) => ({
      problem,
      position: await call("position", problem, squares),
    }));
    // With no move left, the tour is finished or spoilt.
    if (placed?.position.choices.length === 0 && squares.length > 0 && game.peek() === now) consult(false);
  });
});

async function moveTo(square: number): Promise<void> {
  const [now, squares] = [game.peek(), path.peek()];
  if (!now || !isPath(now.shared.problem)) return;
  if (squares.includes(square)) return rewind(squares.indexOf(square) + 1);
  await ask("position", now.shared.problem, [...squares, square]);
  if (game.peek() === now) enter(square, squares.length + 1);
}

function tap(square: number): void {
  inTurn(() => moveTo(square));
}

/** A finger passes over squares that are no move, and takes a step back by returning. */
async function dragTo(square: number): Promise<void> {
  const [problem, squares] = [shared.peek()?.problem as Problem, path.peek()];
  const last = squares.at(-1);
  const isMove =
    last === undefined || (!squares.includes(square) && (await ask("targets", problem, last)).includes(square));
  if (isMove || square === squares.at(-2)) await moveTo(square);
}

/** From any other square than the path's end, a drag pans. */
function stroke(first: number): Stroke | undefined {
  return (path.peek().at(-1) ?? first) === first ? dragging(first, dragTo) : undefined;
}

export const byHand: Mode = {
  consult,
  actions: { tap, stroke },
  follow: tap,
  filled: computed(() => path.value.length),
  advice: computed(() => {
    if (shared.value?.problem.kind === "zip")
      return "Drag or tap from 1 through every cell, and meet the numbers in their order.";
    return path.value.length === 0
      ? "Tap a square to begin. Then visit every other square, once each."
      : "Dots show the legal moves. Tap or drag on, or tap an earlier square to go back there.";
  }),
  scene(problem): Scene {
    const position = placing.result.value?.problem === problem ? placing.result.value.position : undefined;
    const start = path.value.length === 0 ? squareIn(problem, problem.start) : NO_SQUARE;
    const choices = start === NO_SQUARE ? [...(position ? numbered(position.choices).keys() : [])] : [start];
    return {
      problem,
      route: position?.route,
      hasPiece: problem.kind === "",
      choices: new Map(choices.map((square) => [square, undefined])),
    };
  },
  soFar(problem): Problem {
    const squares = path.value;
    const [first] = squares;
    const moves = squares
      .slice(1)
      .flatMap((to, place) => [...pairOf(problem, squares[place] as number), ...pairOf(problem, to)]);
    const start = first === undefined ? problem.start : pairOf(problem, first);
    return { ...problem, start, given: Int32Array.from([...problem.given, ...moves]) };
  },
};
