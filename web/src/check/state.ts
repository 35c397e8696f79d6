// What has been pasted or dropped, and the engine's word on it.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { ask } from "../engine/pool";
import { Task } from "../engine/task";
import { asTrouble } from "../engine/trouble";
import type { Answer, Inputs, Marks, Reading, Report } from "../engine/types";
import { uploaded } from "../files/upload";
import { keep, kept } from "../storage";

/** A text area is slow with more, so a longer text is held without being shown. */
const MOST_BYTES_SHOWN = 200_000;
const MS_OF_A_PAUSE = 200;

export type BoxName = "problem" | "tour";

/** Text that can be edited, or a long file with its name. */
export type Contents = string | { name: string; bytes: Uint8Array };

export const boxes = {
  problem: signal<Contents>(kept("tab", "problem") ?? ""),
  tour: signal<Contents>(kept("tab", "tour") ?? ""),
};
export const holeCharacter = signal("");
export const notation = signal("");
/** What becomes of rules and unknown predicates. */
export const rules = signal<"refuse" | "ignore">("refuse");

export type Judgement = { inputs: Inputs } & ({ report: Report } | { reading: Reading });

export const judging = new Task<Judgement>();
/** Of a problem that comes without a tour. */
export const solving = new Task<Answer>();
/** The marks of one fault, in place of all. */
export const focus = signal<Marks | undefined>(undefined);

const isBlank = (contents: Contents): boolean => typeof contents === "string" && contents.trim() === "";
const bytesOf = (contents: Contents): Uint8Array =>
  typeof contents === "string" ? new TextEncoder().encode(contents) : contents.bytes;

const inputs = computed(
  (): Inputs => ({
    problem: bytesOf(boxes.problem.value),
    tour: bytesOf(boxes.tour.value),
    hole: [...holeCharacter.value][0],
    notation: notation.value || undefined,
    factsOnly: rules.value === "ignore",
  }),
);

/** `place` chooses among several tours. */
export function judge(place?: number, delay = 0): void {
  const [now, hasTour] = [inputs.peek(), !isBlank(boxes.tour.peek())];
  solving.settle();
  focus.value = undefined;
  if (!hasTour && isBlank(boxes.problem.peek())) {
    judging.settle();
    return;
  }
  judging.start(async (call) => {
    if (hasTour) return { inputs: now, report: await call("verify", now, place) };
    const reading = await call("readProblem", now);
    solving.start((call) => call("solveText", now));
    return { inputs: now, reading };
  }, delay);
}

effect(() => {
  if (inputs.value) untracked(() => judge(undefined, MS_OF_A_PAUSE));
});

for (const [name, box] of Object.entries(boxes)) {
  box.subscribe((contents) => keep("tab", name, typeof contents === "string" ? contents : ""));
}

export function fill(problem: string, tour: string): void {
  batch(() => {
    [boxes.problem.value, boxes.tour.value, holeCharacter.value, notation.value] = [problem, tour, "", ""];
  });
}

export function isLong(text: string): boolean {
  return text.length > MOST_BYTES_SHOWN;
}

/** The engine turns the bytes into text, as the command would. */
export async function load(box: BoxName, file: File): Promise<void> {
  try {
    const bytes = await uploaded(file);
    boxes[box].value = file.size > MOST_BYTES_SHOWN ? { name: file.name, bytes } : await ask("decode", "file", bytes);
  } catch (thrown) {
    solving.settle();
    judging.settle(undefined, asTrouble(thrown));
  }
}
