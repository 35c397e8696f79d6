// The problem that is being edited, and what the engine has said of it.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Call } from "../engine/pool";
import { Task } from "../engine/task";
import type { Another, Answer, Explanation, Marks, Numbers, Problem, Shared } from "../engine/types";
import { History } from "../history";
import { areaOf } from "../squares";
import { withoutKind } from "./edits";
import { EXAMPLES } from "./examples";

/** On a larger board the answer waits for the end of a stroke. */
const MOST_SQUARES_SOLVED_IN_A_STROKE = 10_000;

export interface Solved {
  problem: Problem;
  seed: string | undefined;
  answer: Answer;
}

export interface Edited extends Shared {
  /** The picture that the board was cut from, so that it can be cut into other numbers of squares. */
  picture?: File;
}

export type Extra = { kind: "explanation"; explanation: Explanation } | Exclude<Another, { kind: "found" }>;

/** The search for the best tour. What it finds goes into the present state, so it ends when that is left. */
export const improving = new Task<void>();
export const history = new History<Edited>(() => {
  improving.settle();
  changing.settle();
});
/** The problem as it would be if the stroke under way ended here. */
export const draft = signal<Problem | undefined>(undefined);
export const problem = computed((): Problem | undefined => draft.value ?? history.present.value?.problem);
export const seed = computed((): string | undefined => history.present.value?.seed);

export const solving = new Task<Solved>();
export const joining = new Task<Numbers>();
/** A change that needs the engine, and any word on what it did. */
export const changing = new Task<string | undefined>();
/** What was asked for beside the answer. */
export const extra = new Task<Extra | undefined>();
export const extraDoing = signal("");
/** The marks of one deduction, in place of the reason's. */
export const focus = signal<Marks | undefined>(undefined);

const asked = computed((): Problem | undefined => {
  const now = problem.value;
  return now && areaOf(now) > MOST_SQUARES_SOLVED_IN_A_STROKE ? history.present.value?.problem : now;
});

effect(() => {
  const [problem, chosen] = [asked.value, seed.value];
  untracked(() => {
    const known = solving.result.value;
    improving.settle();
    if (!problem) return;
    if (known?.problem === problem && known.seed === chosen) return solving.settle(known);
    extra.settle();
    focus.value = undefined;
    solving.start(async (call) => ({ problem, seed: chosen, answer: await call("solve", problem, chosen) }));
    if (problem.surface === "plane") joining.settle();
    else joining.start((call) => call("stubs", problem));
  });
});

/** The answer, if it is that of the problem as it stands. */
export const solved = computed((): Solved | undefined => {
  const known = solving.result.value;
  return known?.problem === problem.value && known?.seed === seed.value ? known : undefined;
});

export function change(changes: Partial<Edited>): void {
  const present = history.present.peek();
  batch(() => {
    draft.value = undefined;
    if (!changing.isBusy.peek()) changing.settle();
    const isNew = Object.entries(changes).some(([name, value]) => value !== present?.[name as keyof Edited]);
    if (!present || !isNew) return;
    const next = { ...present, ...changes };
    // The other facts say all that a kind of puzzle implies, and an edit may go against it.
    if (next.problem !== present.problem) next.problem = withoutKind(next.problem);
    if (next.problem !== present.problem || next.seed !== present.seed) next.best = undefined;
    // An example's name is no longer true once its board is changed.
    const isStale =
      !("title" in changes) && next.problem !== present.problem && EXAMPLES.some(([name]) => name === next.title);
    history.push(isStale ? { ...next, title: "" } : next);
  });
}

export function edit(how: (problem: Problem) => Problem): void {
  const present = history.present.peek();
  if (present) change({ problem: how(present.problem) });
}

/** `work` gives the changes, and perhaps a `note` on them. */
export async function changeBy(
  work: (call: Call, present: Edited) => Promise<Partial<Edited> & { note?: string }>,
): Promise<void> {
  const attempt = async (call: Call): Promise<string | undefined> => {
    const before = history.present.peek() as Edited;
    const { note, ...changes } = await work(call, before);
    // An edit that was made meanwhile must not be lost.
    if (history.present.peek()?.problem !== before.problem) return attempt(call);
    change(changes);
    return note;
  };
  await changing.start(attempt);
}

export function findAnother({ problem, seed, answer }: Solved): void {
  const shown = answer.kind === "tour" ? answer.route : undefined;
  if (!shown) return;
  extraDoing.value = "Looking for another tour";
  extra.start(async (call) => {
    const another = await call("another", problem, seed, shown);
    if (another.kind !== "found") return another;
    batch(() => {
      solving.settle({ problem, seed: another.seed, answer: { kind: "tour", route: another.route } });
      change({ seed: another.seed });
    });
    return undefined;
  });
}

export function explain({ problem, seed }: Solved): void {
  extraDoing.value = "Working out the steps";
  extra.start(async (call) => ({ kind: "explanation", explanation: await call("explain", problem, seed) }));
}
