// The engine's word on what is in the boxes.

import { effect, signal, untracked } from "@preact/signals";
import type { Call } from "../engine/pool";
import { Task } from "../engine/task";
import { asTrouble } from "../engine/trouble";
import type { Answer, Inputs, Marks, Problem, Reading, Report } from "../engine/types";
import { form, inputsOf } from "./state";

const MS_OF_A_PAUSE = 200;

export type Judgement = { inputs: Inputs } & ({ report: Report } | { reading: Reading });

export const judging = new Task<Judgement>();
/** Of a problem that comes without a tour. */
export const solving = new Task<Answer & { arranged?: Problem }>();
/** The marks of one fault, in place of all. */
export const focus = signal<Marks | undefined>(undefined);

async function asProblem(call: Call, inputs: Inputs): Promise<Judgement> {
  const reading = await call("readProblem", inputs);
  solving.start(async (call) => {
    const [answer, { problem }] = [await call("solveText", inputs), reading];
    if (answer.kind === "none" || !answer.route || !problem?.isGraph) return answer;
    return { ...answer, arranged: await call("arrangedFor", problem, answer.route) };
  });
  return { inputs, reading };
}

/** What fails as a tour may be a problem in the wrong box. */
async function asTour(call: Call, inputs: Inputs, place?: number): Promise<Judgement> {
  const verdict = await call("verify", inputs, place).catch(asTrouble);
  const hasFailed = "kind" in verdict ? verdict.kind === "input" : verdict.invalid === verdict.total;
  if (hasFailed && !inputs.notation && (await call("holdsProblem", inputs))) {
    return asProblem(call, { ...inputs, hasNoTour: true });
  }
  if ("kind" in verdict) throw verdict;
  return { inputs, report: verdict };
}

/** `place` chooses among several tours. */
export function judge(place?: number, delay = 0): void {
  const now = form.peek();
  solving.settle();
  focus.value = undefined;
  if (now.tour.trim()) judging.start((call) => asTour(call, inputsOf(now), place), delay);
  else if (now.problem.trim()) judging.start((call) => asProblem(call, inputsOf(now)), delay);
  else judging.settle();
}

effect(() => {
  if (form.value) untracked(() => judge(undefined, MS_OF_A_PAUSE));
});
