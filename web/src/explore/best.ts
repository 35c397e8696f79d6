// The search for the best tour of the problem as it stands.

import { effect, signal, untracked } from "@preact/signals";
import { Task } from "../engine/task";
import type { Found } from "../engine/types";
import { problem, seed } from "./state";

export const GOALS = [
  ["fewest turns", "Fewest turns"],
  ["fewest crossings", "Fewest crossings"],
  ["most turns", "Most turns"],
  ["most crossings", "Most crossings"],
] as const;

export type Goal = (typeof GOALS)[number][0] | "most squares";

/** The best so far. It is shown in place of the answer's tour, and outlasts Stop. */
export const best = signal<Found | undefined>(undefined);
export const sought = signal<Goal>("fewest turns");

function keep(found: Found): void {
  const [known, sign] = [best.peek(), sought.peek().startsWith("fewest") ? 1 : -1];
  // A longer search begins again, and takes a while to catch up.
  const isBehind = known && (sign * (found.value - known.value) || sign * (known.bound - found.bound)) > 0;
  if (!isBehind) best.value = found;
}

export const improving = new Task<Found>(keep);

export function forgetBest(): void {
  improving.settle();
  best.value = undefined;
}

effect(() => {
  void [problem.value, seed.value];
  untracked(forgetBest);
});

export function findBest(goal: Goal, isEndless = false): void {
  const [now, chosen] = [problem.peek(), seed.peek()];
  if (!isEndless) forgetBest();
  sought.value = goal;
  if (now) improving.start((call) => call("best", now, goal, chosen, isEndless)).then((found) => found && keep(found));
}
