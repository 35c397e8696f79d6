// The three searches, all at the same step.

import { batch, effect, signal, untracked } from "@preact/signals";
import { Task } from "../engine/task";
import type { Lane, Problem, Shared } from "../engine/types";
import { History } from "../history";
import { nextFrame } from "../ui/speed";

/** Keeps each call short, so that Pause works at once. */
const MOST_STEPS_A_CALL = 100_000;

export const history = new History<Shared>();
export const shared = history.present;
export const speed = signal(3);
export const racing = new Task<{ problem: Problem; step: number; lanes: Lane[] }>();
/** Whatever stands for the present run, so that an earlier one ends. */
export const running = signal<symbol | undefined>(undefined);

/** The step that is shown, or about to be. The first places the start. */
let wanted = 1;

export function isOver(lanes: Lane[]): boolean {
  return lanes.every((lane) => lane.tour !== undefined || lane.reason !== undefined);
}

async function show(step: number): Promise<Lane[] | undefined> {
  const problem = shared.peek()?.problem as Problem;
  wanted = Math.max(1, step);
  const shown = await racing.start(async (call) => {
    const lanes = await call("race", problem, wanted);
    // A search's last step is to find that it is over, and there is none after the slowest one's.
    if (isOver(lanes)) wanted = Math.max(...lanes.map((lane) => lane.visits + lane.backtracks)) + 1;
    return { problem, step: wanted, lanes };
  });
  return shown?.lanes;
}

export function pause(): void {
  running.value = undefined;
}

export function restart(): void {
  pause();
  show(1);
}

export function stepBy(steps: number): void {
  pause();
  show(wanted + steps);
}

export async function run(): Promise<void> {
  const token = Symbol();
  let [due, since] = [1, performance.now()];
  running.value = token;
  if (isOver(racing.result.peek()?.lanes ?? [])) wanted = 0;
  while (running.value === token) {
    const steps = Math.min(MOST_STEPS_A_CALL, Math.floor(due));
    const lanes = steps > 0 ? await show(wanted + steps) : racing.result.peek()?.lanes;
    if ((!lanes || isOver(lanes)) && running.value === token) pause();
    due = (due % 1) + (await nextFrame(since)) * speed.value;
    since = performance.now();
  }
}

effect(() => {
  if (shared.value) untracked(() => batch(restart));
});
