import type { Marks, Numbers, Problem, Route } from "../engine/types";
import {
  type Axes,
  areaOf,
  at,
  cached,
  cluesOf,
  holesOf,
  squareCount,
  squareIn,
  squareName,
  waypointsOf,
} from "../squares";
import { SHADES } from "./palette";

/** Everything that a board shows. */
export interface Scene {
  problem: Problem;
  axes?: Axes;
  route?: Route;
  /** How many moves of the route have been made; all by default. A fraction is a move under way. */
  made?: number;
  /** The piece stands where the route has got to. */
  hasPiece?: boolean;
  /** Moves and numbers that are no route. */
  steps?: Numbers;
  numbers?: Map<number, number>;
  /** For the moves across a join that the route and the marks do not have. */
  stubs?: Numbers;
  marks?: Marks;
  /** The squares that may be gone to, each with any number to show. */
  choices?: Map<number, number | undefined>;
  picked?: number;
  /** The squares that have been filled since a guess. */
  guessed?: number[];
  hinted?: number;
  takenBack?: number;
  /** A move that is being dragged. */
  draft?: [number, number];
}

const stepsOfRoute = cached((_squares: Numbers) => ({ steps: new Int32Array(0) }));

/** The step of each square, from 1; or 0. */
export function stepsOf({ problem, route }: Scene): Int32Array | undefined {
  if (!route) return undefined;
  const known = stepsOfRoute(route.squares);
  if (known.steps.length !== areaOf(problem)) {
    known.steps = new Int32Array(areaOf(problem));
    for (let place = 0; place < route.squares.length; place++) known.steps[at(route.squares, place)] = place + 1;
  }
  return known.steps;
}

export function movesIn(route: Route): number {
  return Math.max(0, route.squares.length - (route.closed ? 0 : 1));
}

/** The last step that is shown. */
export function reachedIn({ route, made }: Scene): number {
  return Math.min(route?.squares.length ?? 0, Math.floor(made ?? Number.MAX_SAFE_INTEGER) + 1);
}

/** What a step, from 0, is multiplied by for its shade. A path that is still short has only the first shades. */
export function shadesPerStep({ problem, route }: Scene): number {
  return SHADES / Math.max(squareCount(problem), route?.squares.length ?? 0);
}

/** For those who cannot see it. */
export function inWords(scene: Scene, square: number): string {
  const { problem, marks } = scene;
  const [step, clue] = [stepsOf(scene)?.[square] ?? 0, cluesOf(problem).get(square)];
  const given: string[] = [];
  for (let place = 0; place < problem.given.length && given.length < 3; place += 4) {
    const [from, to] = [squareIn(problem, problem.given, place), squareIn(problem, problem.given, place + 2)];
    if (from === square && to >= 0) given.push(`given move to ${squareName(problem, to, scene.axes)}`);
  }
  const walls: string[] = [];
  for (let place = 0; place < problem.walls.length; place += 2) {
    const beyond = squareIn(problem, problem.walls, place ^ 2);
    if (squareIn(problem, problem.walls, place) === square)
      walls.push(`wall to ${squareName(problem, beyond, scene.axes)}`);
  }
  const facts = [
    holesOf(problem)[square] === 1 && "hole",
    clue !== undefined && `clue ${clue}`,
    waypointsOf(problem).has(square) && `waypoint ${waypointsOf(problem).get(square)}`,
    scene.numbers?.has(square) && `number ${scene.numbers.get(square)}`,
    step > 0 && step <= reachedIn(scene) && `step ${step}`,
    squareIn(problem, problem.start) === square && "start",
    squareIn(problem, problem.end) === square && "end",
    ...given,
    ...walls,
    scene.guessed?.includes(square) && "after a guess",
    scene.choices?.has(square) && "a legal move",
    marks?.squares.includes(square) && "at fault",
    scene.picked === square && "chosen",
  ];
  return [squareName(problem, square, scene.axes), ...facts.filter(Boolean)].join(", ");
}
