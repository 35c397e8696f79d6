// What has been typed, pasted or dropped.

import { computed } from "@preact/signals";
import { opening } from "../address";
import { Task } from "../engine/task";
import { refusal } from "../engine/trouble";
import type { Inputs } from "../engine/types";
import { uploaded } from "../files/upload";
import { History } from "../history";
import { keep, kept } from "../storage";

/** A text area is slow with more, so a longer text is held without being shown. */
const LONGEST_SHOWN = 200_000;
/** Typing changes the length of a text by no more at a time. */
const LONGEST_KEYSTROKE = 2;

export type BoxName = "problem" | "tour";

export const BLANK = {
  problem: "",
  problemFile: "",
  tour: "",
  tourFile: "",
  kind: "",
  hole: "",
  notation: "",
  rules: "",
};

/** The boxes, the names of the files in them, and the fields under "More". */
export type Form = typeof BLANK;

const FIELDS = Object.keys(BLANK) as (keyof Form)[];

/** Reading a file into a box. */
export const loading = new Task<void>();
export const history = new History<Form>();
export const form = computed((): Form => history.present.value ?? BLANK);

/** The box that the last step typed in. Further typing there belongs to that step. */
let typedIn: BoxName | undefined;

history.push(Object.fromEntries(FIELDS.map((field) => [field, kept("tab", `check.${field}`) ?? ""])) as Form);
// Each by itself, so that a text that does not fit takes nothing else with it.
for (const field of FIELDS) computed(() => form.value[field]).subscribe((text) => keep("tab", `check.${field}`, text));

form.subscribe(() => {
  typedIn = undefined;
  for (const task of [loading, opening]) if (task.trouble.peek()) task.settle();
});

export function change(changes: Partial<Form>): void {
  history.push({ ...form.peek(), ...changes });
}

export function type(box: BoxName, text: string): void {
  const now = form.peek();
  const goesOn = typedIn === box && Math.abs(text.length - now[box].length) <= LONGEST_KEYSTROKE;
  history[goesOn ? "amend" : "push"]({ ...now, [box]: text, [`${box}File`]: "" });
  typedIn = box;
}

export function isLong(text: string): boolean {
  return text.length > LONGEST_SHOWN;
}

export function inputsOf({ problem, tour, kind, hole, notation, rules }: Form): Inputs {
  return {
    problem: new TextEncoder().encode(problem),
    tour: new TextEncoder().encode(tour),
    kind: kind || undefined,
    hole: [...hole][0],
    notation: notation || undefined,
    factsOnly: rules === "ignore",
    hasNoTour: false,
  };
}

/** One file goes to `box`. Without that, and for two files, their contents choose the boxes. */
export function load(files: File[], box?: BoxName): void {
  loading.start(async (call) => {
    if (files.length > 2) throw refusal(`${files.length} files are too many: drop a problem, a tour, or one of each`);
    const changes: Partial<Form> = {};
    for (const file of files) {
      const text = await call("decode", file.name, await uploaded(file));
      const guess = async (): Promise<BoxName> =>
        (await call("holdsProblem", inputsOf({ ...form.peek(), problem: "", tour: text }))) ? "problem" : "tour";
      const wanted = box && files.length === 1 ? box : await guess();
      if (wanted === "tour" && "tour" in changes) {
        throw refusal(`${changes.tourFile} and ${file.name} both seem to be tours: drop each on its box`);
      }
      // The Tour box takes a second part of a problem too.
      const free = wanted in changes ? "tour" : wanted;
      Object.assign(changes, { [free]: text, [`${free}File`]: file.name });
    }
    change(changes);
  });
}
