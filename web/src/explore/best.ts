// The search for the best tour of the problem as it stands.

import { computed } from "@preact/signals";
import type { Found, Problem } from "../engine/types";
import { at } from "../squares";
import { draft, focus, history, improving } from "./state";

const ANGLES = [37, 53, 90, 127, 143, 180].map((degrees) => `angle-${degrees}`);

/** What a measure counts, in the singular. */
export function nounOf(measure: string): string {
  if (measure.startsWith("angle-")) return `${measure.slice("angle-".length)}° angle`;
  return measure.endsWith("s") ? measure.slice(0, -1) : `${measure} angle`;
}

/** Each goal with its name. Only squares can be counted where moves are no straight lines. */
export function goalsFor(problem: Problem): [string, string][] {
  const isFlat = !problem.isGraph && !problem.isHexagonal && problem.layers === 1 && problem.surface === "plane";
  const isKnight = problem.leapers.join() === "1,2";
  const shapes = ["turns", "crossings", "acute", "obtuse", ...(isKnight ? ANGLES : [])];
  return [...(isFlat ? shapes : []), ...(problem.sums ? [] : ["squares"])].flatMap((measure) => [
    [`fewest ${measure}`, `Fewest ${nounOf(measure)}s`],
    [`most ${measure}`, `Most ${nounOf(measure)}s`],
  ]);
}

export function isOptimal({ values, bounds }: Found): boolean {
  return values.every((value, place) => value === bounds?.[place]);
}

/** The best so far. It is shown in place of the answer's tour, and is a part of the state, as an edit is. */
export const best = computed((): Found | undefined => (draft.value ? undefined : history.present.value?.best));

/** Each search begins again, and takes a while to catch up with an earlier one. */
function better(found: Found, known: Found): Found {
  const signs = found.goal.split(", ").map((goal) => (goal.startsWith("fewest") ? 1 : -1));
  const first = found.values.findIndex((value, place) => value !== known.values[place]);
  const isBetter = first >= 0 && at(signs, first) * (at(found.values, first) - at(known.values, first)) < 0;
  // The bound on a later goal holds only among tours that tie on the earlier ones.
  const tightest = (sign: number, place: number): number => {
    const holding = first < 0 || place <= first ? [found, known] : [isBetter ? found : known];
    return Math.abs(Math.max(...holding.map(({ bounds }) => (bounds ? sign * at(bounds, place) : -Infinity))));
  };
  const bounds = signs.map(tightest);
  return { ...(isBetter ? found : known), bounds: bounds.every(Number.isFinite) ? bounds : undefined };
}

function keep(found: Found): void {
  const present = history.present.peek();
  if (!present) return;
  const rivals = history.known.flatMap(({ problem, best }) =>
    problem === present.problem && best?.goal === found.goal ? [best] : [],
  );
  const next = { ...present, best: rivals.reduce(better, found) };
  if (present.best && present.best.goal !== found.goal) history.push(next);
  else history.amend(next);
}

export function findBest(goal: string, isEndless = false): void {
  const present = history.present.peek();
  if (!present) return;
  focus.value = undefined;
  improving.start(async (call) => keep(await call("best", present.problem, goal, present.seed, isEndless)), 0, keep);
}
