// The search for the best tour of the problem as it stands.

import { computed } from "@preact/signals";
import type { Found } from "../engine/types";
import { draft, focus, history, improving } from "./state";

export const GOALS = [
  ["fewest turns", "Fewest turns"],
  ["fewest crossings", "Fewest crossings"],
  ["most turns", "Most turns"],
  ["most crossings", "Most crossings"],
] as const;

/** The best so far. It is shown in place of the answer's tour, and is a part of the state, as an edit is. */
export const best = computed((): Found | undefined => (draft.value ? undefined : history.present.value?.best));

/** Each search begins again, and takes a while to catch up with an earlier one. */
function better(found: Found, known: Found): Found {
  const sign = found.goal.startsWith("fewest") ? 1 : -1;
  const bounds = [found.bound, known.bound].flatMap((bound) => (bound === undefined ? [] : [sign * bound]));
  return { ...(sign * found.value < sign * known.value ? found : known), bound: Math.abs(Math.max(...bounds)) };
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
