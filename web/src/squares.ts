// Squares by their index, and facts by row and column.

import type { Numbers, Problem } from "./engine/types";

export const NO_SQUARE = -1;

export function at(numbers: ArrayLike<number>, place: number): number {
  return numbers[place] as number;
}

export function indexOf(problem: Problem, row: number, column: number): number {
  const isInside = row >= 1 && row <= problem.rows && column >= 1 && column <= problem.columns;
  return isInside ? (row - 1) * problem.columns + column - 1 : NO_SQUARE;
}

/** The square whose row and column stand at `place` of a list of facts. */
export function squareIn(problem: Problem, facts: ArrayLike<number> | undefined, place = 0): number {
  return facts ? indexOf(problem, at(facts, place), at(facts, place + 1)) : NO_SQUARE;
}

export function pairOf(problem: Problem, square: number): [number, number] {
  return [Math.floor(square / problem.columns) + 1, (square % problem.columns) + 1];
}

export function areaOf(problem: Problem): number {
  return problem.rows * problem.columns;
}

export function squareCount(problem: Problem): number {
  return areaOf(problem) - problem.holes.length / 2;
}

/** A list of squares that each have a number, as a map. */
export function numbered(pairs: Numbers): Map<number, number> {
  const map = new Map<number, number>();
  for (let place = 0; place < pairs.length; place += 2) map.set(at(pairs, place), at(pairs, place + 1));
  return map;
}

/** Remembers a function's result for as long as its argument lives. */
export function cached<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as Value;
  };
}

/** 1 for each hole. */
export const holesOf = cached((problem: Problem): Uint8Array => {
  const holes = new Uint8Array(areaOf(problem));
  for (let place = 0; place < problem.holes.length; place += 2) holes[squareIn(problem, problem.holes, place)] = 1;
  return holes;
});

export const cluesOf = cached((problem: Problem): Map<number, number> => {
  const clues = new Map<number, number>();
  for (let place = 0; place < problem.clues.length; place += 3) {
    clues.set(squareIn(problem, problem.clues, place), at(problem.clues, place + 2));
  }
  clues.delete(NO_SQUARE);
  return clues;
});

/** Each with its place in their order, from 1. */
export const waypointsOf = cached((problem: Problem): Map<number, number> => {
  const waypoints = new Map<number, number>();
  for (let place = 0; place < problem.waypoints.length; place += 3) {
    waypoints.set(squareIn(problem, problem.waypoints, place), place / 3 + 1);
  }
  waypoints.delete(NO_SQUARE);
  return waypoints;
});

/** The number of the first row and column, or names as in chess. */
export type Axes = number | "chess";

/** As the engine's sentences name squares, unless they are about a text. */
export function axesOf(problem: Problem): Axes {
  return problem.hasLetteredFiles ? "chess" : 1;
}

export function rowName(problem: Problem, axes: Axes, row: number): string {
  return String(axes === "chess" ? problem.rows + 1 - row : row - 1 + axes);
}

export function columnName(axes: Axes, column: number): string {
  if (axes !== "chess") return String(column - 1 + axes);
  const before = column > 26 ? columnName(axes, Math.floor((column - 1) / 26)) : "";
  return before + String.fromCharCode(97 + ((column - 1) % 26));
}

export function squareName(problem: Problem, square: number, axes = axesOf(problem)): string {
  if (problem.isGraph) return problem.vertices[square] ?? "";
  const [row, column] = pairOf(problem, square);
  const [down, across] = [rowName(problem, axes, row), columnName(axes, column)];
  return axes === "chess" ? across + down : `(${down},${across})`;
}
