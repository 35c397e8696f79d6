// Filling in a puzzle.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Stroke } from "../board/gestures";
import type { Scene } from "../board/scene";
import { ask } from "../engine/pool";
import { Task } from "../engine/task";
import type { Numbers, Problem } from "../engine/types";
import { cluesOf, holesOf, pairOf, squareCount } from "../squares";
import type { Writing } from "../ui/NumberEntry";
import { dragging } from "./dragging";
import { counselling, enter, game, isPath, played, shared, undo } from "./game";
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
  if (now && !isPath(now.shared.problem) && numbers.value.size === squareCount(now.shared.problem))
    untracked(() => consult(false));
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

/** A drag from a number writes the next ones, passes through those that are there, and takes back its own by returning. */
function stroke(first: number): Stroke | undefined {
  const [problem, written] = [shared.peek()?.problem as Problem, [] as number[]];
  const visit = async (square: number): Promise<void> => {
    const [from, number, [next]] = [picked.peek() ?? first, numbers.peek().get(square), missing.peek()];
    const own = numbers.peek().get(from) ?? 0;
    if (number === undefined) {
      if (next === undefined || !(await ask(next > own ? "targets" : "sources", problem, from)).includes(square))
        return;
      way.value = next > own ? 1 : -1;
      write(square, next);
      written.push(square);
    } else if (Math.abs(number - own) === 1) {
      if (number === own - way.peek() && written.at(-1) === from && written.pop() !== undefined) undo();
      else way.value = number > own ? 1 : -1;
      picked.value = square;
    }
  };
  if (!numbers.peek().has(first)) return undefined;
  [picked.value, writing.value] = [first, undefined];
  return dragging(first, visit);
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
  actions: { tap, stroke, key },
  follow: write,
  filled: computed(() => numbers.value.size),
  advice: computed(() =>
    choices.value.size > 0
      ? `Tap the square where ${missing.value[0]} goes.`
      : `Each number is ${shared.value?.problem.kind ? "next to" : "a move from"} the one before. Tap one or drag from it, or tap an empty square.`,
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
