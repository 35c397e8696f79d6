// Changes to a problem. None judges what is stated: a move that no piece can make is for the engine to refute.

import type { Numbers, Problem } from "../engine/types";
import { at, cluesOf, holesOf, pairOf, squareIn } from "../squares";

/** The same list if nothing goes, so that the history shares it. */
function without(facts: Numbers, width: number, goes: (place: number) => boolean): Numbers {
  const kept = new Int32Array(facts.length);
  let length = 0;
  for (let place = 0; place < facts.length; place += width) {
    if (goes(place)) continue;
    for (let part = 0; part < width; part++) kept[length++] = at(facts, place + part);
  }
  return length === facts.length ? facts : kept.slice(0, length);
}

function extended(facts: Numbers, more: number[]): Numbers {
  const all = new Int32Array(facts.length + more.length);
  all.set(facts);
  all.set(more, facts.length);
  return all;
}

/** Takes away every fact about these squares. A graph keeps its edges. */
export function erased(problem: Problem, squares: ReadonlySet<number>): Problem {
  const isNamed = (facts: ArrayLike<number> | undefined, place = 0): boolean =>
    squares.has(squareIn(problem, facts, place));
  const moves = (facts: Numbers): Numbers =>
    without(facts, 4, (place) => isNamed(facts, place) || isNamed(facts, place + 2));
  const changes = {
    start: isNamed(problem.start) ? undefined : problem.start,
    end: isNamed(problem.end) ? undefined : problem.end,
    holes: without(problem.holes, 2, (place) => isNamed(problem.holes, place)),
    clues: without(problem.clues, 3, (place) => isNamed(problem.clues, place)),
    waypoints: without(problem.waypoints, 3, (place) => isNamed(problem.waypoints, place)),
    given: moves(problem.given),
    givenEdges: moves(problem.givenEdges),
    forbidden: moves(problem.forbidden),
  };
  const isSame = Object.entries(changes).every(([name, facts]) => facts === problem[name as keyof typeof changes]);
  return isSame ? problem : { ...problem, ...changes };
}

/** Makes holes of these squares; or squares of these holes, if the first is one. */
export function withHolesPainted(problem: Problem, squares: ReadonlySet<number>): Problem {
  const [holes, [first = 0]] = [holesOf(problem), squares];
  if (holes[first]) {
    return {
      ...problem,
      holes: without(problem.holes, 2, (place) => squares.has(squareIn(problem, problem.holes, place))),
    };
  }
  const added = [...squares].filter((square) => !holes[square]).flatMap((square) => pairOf(problem, square));
  return { ...problem, holes: extended(problem.holes, added) };
}

/** A new one comes after all others. */
export function withWaypointToggled(problem: Problem, square: number): Problem {
  const { waypoints } = problem;
  const others = without(waypoints, 3, (place) => squareIn(problem, waypoints, place) === square);
  const added = [...pairOf(problem, square), (waypoints[waypoints.length - 1] ?? 0) + 1];
  return { ...problem, waypoints: others === waypoints ? extended(waypoints, added) : others };
}

/** Each use goes on from a free edge to a given one, to a forbidden one, and back. */
export function withEdgeChanged(problem: Problem, one: number, other: number): Problem {
  const [from, to] = [pairOf(problem, one), pairOf(problem, other)];
  const others = (moves: Numbers): Numbers =>
    without(moves, 4, (place) =>
      [one, other].every((end) => [place, place + 2].some((each) => squareIn(problem, moves, each) === end)),
    );
  const [givenEdges, forbidden] = [others(problem.givenEdges), others(problem.forbidden)];
  if (givenEdges !== problem.givenEdges) {
    return { ...problem, givenEdges, forbidden: extended(forbidden, [...from, ...to, ...to, ...from]) };
  }
  return forbidden === problem.forbidden
    ? { ...problem, givenEdges: extended(givenEdges, [...from, ...to]) }
    : { ...problem, forbidden };
}

export function withMoveToggled(problem: Problem, from: number, to: number): Problem {
  const { given } = problem;
  const isIt = (place: number): boolean =>
    squareIn(problem, given, place) === from && squareIn(problem, given, place + 2) === to;
  const others = without(given, 4, isIt);
  return {
    ...problem,
    given: others === given ? extended(given, [...pairOf(problem, from), ...pairOf(problem, to)]) : others,
  };
}

/** Only an open tour has an end. */
export function withEndToggled(problem: Problem, which: "start" | "end", square: number): Problem {
  const pair = squareIn(problem, problem[which]) === square ? undefined : pairOf(problem, square);
  return { ...problem, [which]: pair, open: problem.open || which === "end" };
}

export function withOpen(problem: Problem, open: boolean): Problem {
  return { ...problem, open, end: open ? problem.end : undefined };
}

/** A step of 0 takes the clue away. */
export function withClue(problem: Problem, square: number, step: number): Problem {
  if ((cluesOf(problem).get(square) ?? 0) === step) return problem;
  const others = without(problem.clues, 3, (place) => squareIn(problem, problem.clues, place) === square);
  return { ...problem, clues: step > 0 ? extended(others, [...pairOf(problem, square), step]) : others };
}

export function withoutKind(problem: Problem): Problem {
  return problem.kind ? { ...problem, kind: "", walls: new Int32Array() } : problem;
}
