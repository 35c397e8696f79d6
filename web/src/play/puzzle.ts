// Filling in a puzzle.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Scene } from "../board/scene";
import { Task } from "../engine/task";
import type { Numbers, Problem } from "../engine/types";
import { cluesOf, holesOf, pairOf, squareCount } from "../squares";
import type { Writing } from "../ui/NumberEntry";
import { counselling, enter, game, played, shared } from "./game";
import type { Mode } from "./mode";

/** A square with a number, from which the player goes on. */
export const picked = signal<number | undefined>(undefined);
export const writing = signal<Writing | undefined>(undefined);
/** Which way to count where both are open. */
export const way = signal<1 | -1>(1);

export const entries = computed((): Map<number, number> => {
  const written = new Map(played.value);
  for (const [square, number] of written) if (number === 0) written.delete(square);
  return written;
});

const numbers = computed((): Map<number, number> => {
  const problem = shared.value?.problem;
  return new Map([...(problem ? cluesOf(problem) : []), ...entries.value]);
});

/** The numbers before and after the picked one that are not on the board yet, the preferred one first. */
export const missing = computed((): number[] => {
  const [problem, own, used] = [
    shared.value?.problem,
    numbers.value.get(picked.value ?? -1),
    new Set(numbers.value.values()),
  ];
  if (!problem || own === undefined) return [];
  return [own + way.value, own - way.value].filter(
    (next) => next >= 1 && next <= squareCount(problem) && !used.has(next),
  );
});

const reaching = new Task<{ from: number; next: number; squares: Numbers }>();

effect(() => {
  const [problem, from, [next]] = [shared.value?.problem, picked.value, missing.value];
  if (!problem || from === undefined || next === undefined) return reaching.settle();
  const job = next > (numbers.value.get(from) ?? 0) ? "targets" : "sources";
  untracked(() => reaching.start(async (call) => ({ from, next, squares: await call(job, problem, from) })));
});

const choices = computed((): Map<number, number> => {
  const reach = reaching.result.value;
  if (!reach || reach.from !== picked.value || reach.next !== missing.value[0]) return new Map();
  return new Map(
    [...reach.squares].filter((square) => !numbers.value.has(square)).map((square) => [square, reach.next]),
  );
});

shared.subscribe(() => {
  picked.value = writing.value = undefined;
});

function consult(isHint: boolean): void {
  const [problem, written] = [shared.peek()?.problem as Problem, [...entries.peek()].flat()];
  counselling.start(async (call) => ({ counsel: await call("hint", problem, written), isHint }));
}

effect(() => {
  const now = game.value;
  if (now?.kind === "puzzle" && numbers.value.size === squareCount(now.shared.problem)) untracked(() => consult(false));
});

/** A number of 0 clears the square. Unless the player is leaving it, the next tap goes on from it. */
export function write(square: number, number: number, isLeaving = false): void {
  batch(() => {
    if ((entries.value.get(square) ?? 0) !== number) enter(square, number);
    picked.value = number > 0 && !isLeaving ? square : undefined;
    writing.value = undefined;
  });
}

function isWritable(square: number): boolean {
  const problem = shared.value?.problem as Problem;
  return !holesOf(problem)[square] && !cluesOf(problem).has(square);
}

function tap(square: number): void {
  const next = choices.value.get(square);
  if (next !== undefined) {
    way.value = next > (numbers.value.get(picked.value ?? -1) ?? 0) ? 1 : -1;
    write(square, next);
    return;
  }
  batch(() => {
    picked.value = numbers.value.has(square) && picked.value !== square ? square : undefined;
    writing.value = isWritable(square) && !numbers.value.has(square) ? { square, text: "" } : undefined;
  });
}

function key(square: number, name: string): boolean {
  if (name === "Escape") picked.value = undefined;
  else if (!isWritable(square)) return false;
  else if (name === "Delete" || name === "Backspace") write(square, 0);
  else if (/^[1-9]$/.test(name)) writing.value = { square, text: name, isTyped: true };
  else return false;
  return true;
}

/** Lines between numbers that follow one another. Across a join they would mislead. */
function links(problem: Problem): Numbers {
  const squares = new Map(
    [...(problem.surface === "plane" ? numbers.value : [])].map(([square, number]) => [number, square]),
  );
  return Int32Array.from(
    [...squares].flatMap(([number, square]) => (squares.has(number + 1) ? [square, squares.get(number + 1)] : [])),
  );
}

export const puzzle: Mode = {
  consult,
  actions: { tap, key },
  follow: write,
  filled: computed(() => numbers.value.size),
  advice: computed(() =>
    choices.value.size > 0
      ? `Tap the square where ${missing.value[0]} goes.`
      : "Each number is a move from the one before. Tap one to go on from it, or tap an empty square.",
  ),
  scene(problem): Scene {
    return {
      problem,
      numbers: entries.value,
      steps: links(problem),
      choices: choices.value,
      picked: writing.value?.square ?? picked.value,
    };
  },
  soFar(problem): Problem {
    const written = [...entries.value].flatMap(([square, number]) => [...pairOf(problem, square), number]);
    return { ...problem, clues: Int32Array.from([...problem.clues, ...written]) };
  },
};
