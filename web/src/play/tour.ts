// Making a tour by hand.

import { computed, effect, untracked } from "@preact/signals";
import type { Scene } from "../board/scene";
import { ask } from "../engine/pool";
import { Task } from "../engine/task";
import { asTrouble } from "../engine/trouble";
import type { Position, Problem } from "../engine/types";
import { NO_SQUARE, numbered, pairOf, squareIn } from "../squares";
import { sentences } from "../words";
import { counselling, enter, game, played, remark, rewind, shared } from "./game";
import type { Mode } from "./mode";

const path = computed((): number[] => played.value.map(([square]) => square));
const placing = new Task<{ problem: Problem; position: Position }>();

function consult(isHint: boolean): void {
  const [problem, squares] = [shared.peek()?.problem as Problem, path.peek()];
  counselling.start(async (call) => ({ counsel: await call("advise", problem, squares), isHint }));
}

effect(() => {
  const [now, squares] = [game.value, path.value];
  if (now?.kind !== "tour") return;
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
  if (now?.kind !== "tour") return;
  if (squares.includes(square)) return rewind(squares.indexOf(square) + 1);
  try {
    await ask("position", now.shared.problem, [...squares, square]);
    if (game.peek() === now) enter(square, squares.length + 1);
  } catch (thrown) {
    remark.value = sentences(asTrouble(thrown).message.replace(/^step \d+ of the path, (\S+), /, "$1 "));
  }
}

/** Quick taps wait for the engine's word on the ones before. */
let taps: Promise<void> = Promise.resolve();

function tap(square: number): void {
  taps = taps.then(() => moveTo(square));
}

export const byHand: Mode = {
  consult,
  actions: { tap },
  follow: tap,
  filled: computed(() => path.value.length),
  advice: computed(() =>
    path.value.length === 0
      ? "Tap a square to begin. Then visit every other square, once each."
      : "Dots show the legal moves. Tap an earlier square to go back there.",
  ),
  scene(problem): Scene {
    const position = placing.result.value?.problem === problem ? placing.result.value.position : undefined;
    const start = path.value.length === 0 ? squareIn(problem, problem.start) : NO_SQUARE;
    const choices = start === NO_SQUARE ? [...(position ? numbered(position.choices).keys() : [])] : [start];
    return {
      problem,
      route: position?.route,
      hasPiece: true,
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
