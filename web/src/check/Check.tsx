import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import broken from "../../../examples/broken.csv?raw";
import conflict from "../../../examples/conflict.lp?raw";
import cross from "../../../examples/cross.txt?raw";
import petersen from "../../../examples/petersen.col?raw";
import puzzle from "../../../examples/puzzle.txt?raw";
import tour from "../../../examples/tour.csv?raw";
import { Board } from "../board/Board";
import type { Scene } from "../board/scene";
import { boardOffer, NOTATIONS, type Offer, problemOffer, reasonOffers, STILLS, tourOffers } from "../files/offers";
import type { Part } from "../part";
import { numbered } from "../squares";
import { Select, TextField } from "../ui/fields";
import { More } from "../ui/More";
import { Outcome } from "../ui/Outcome";
import { UndoRedo } from "../ui/UndoRedo";
import { sizeName } from "../words";
import { Box } from "./Box";
import { focus, judging, solving } from "./judgement";
import { BLANK, change, form, history, loading } from "./state";
import { Verdict } from "./Verdict";

/** A name, a problem and a tour. */
const EXAMPLES: readonly (readonly [string, string, string])[] = [
  ["A tour from a spreadsheet", "", tour],
  ["A tour with a mistake", "", broken],
  ["A puzzle", puzzle, ""],
  ["A board in the shape of a cross", cross, ""],
  ["Moves that conflict", conflict, ""],
  ["The Petersen graph", petersen, ""],
];

const KINDS = [
  ["", "Detect it"],
  ["facts", "Facts"],
  ["mask", "A mask"],
  ["clues", "A grid of clues"],
  ["edges", "A list of edges"],
  ["arcs", "A list of arcs"],
  ["matrix", "An adjacency matrix"],
  ["graph6", "graph6"],
] as const;

const scene = computed((): Scene | undefined => {
  const [judgement, answer] = [judging.result.value, solving.result.value];
  if (judgement && "reading" in judgement) {
    const [{ problem }, known] = [judgement.reading, judging.isBusy.value ? undefined : answer];
    const [route, marks] = known?.kind === "none" ? [undefined, known.reason.marks] : [known?.route, undefined];
    return problem && { problem: known?.arranged ?? problem, axes: 1, route, marks };
  }
  const drawing = judgement?.report.drawing;
  if (!drawing) return undefined;
  const { problem, route, steps, stubs, numbers, marks, firstOfAxes } = drawing;
  return {
    problem,
    route,
    steps,
    stubs,
    numbers: numbered(numbers),
    marks: focus.value ?? marks,
    axes: firstOfAxes ?? "chess",
  };
});

function Inputs(): VNode {
  const showExample = (name: string): void => {
    const [, problem = "", tour = ""] = EXAMPLES.find(([title]) => title === name) ?? [];
    change({ ...BLANK, problem, tour });
  };
  const { kind, notation, rules, hole } = form.value;
  return (
    <section class="card inputs" aria-label="Inputs">
      <Outcome task={loading} doing="Reading the file" label="File" />
      <Box
        name="tour"
        label="Tour"
        placeholder={"A grid of step numbers,\na list such as a1 b3 c5,\nor a solver's output"}
      />
      <Box
        name="problem"
        label="Problem"
        placeholder={"A size such as 8, facts,\na mask, a puzzle or a graph.\nA tour can do without one."}
      />
      <div class="fields">
        <Select
          label="Examples"
          value=""
          options={[["", "Choose one…"], ...EXAMPLES.map(([name]) => [name, name] as const)]}
          onChange={showExample}
        />
        <UndoRedo history={history} />
      </div>
      <More holdsChoice={Boolean(kind || notation || rules || hole)}>
        <div class="fields">
          <Select label="Kind of problem" value={kind} options={KINDS} onChange={(kind) => change({ kind })} />
          <Select
            label="Notation"
            value={notation}
            options={[["", "Detect it"], ...NOTATIONS.map(([name, id]) => [id, name] as const)]}
            onChange={(notation) => change({ notation })}
          />
          <Select
            label="Rules and other facts"
            value={rules}
            options={[
              ["", "Refuse them"],
              ["ignore", "Ignore them"],
            ]}
            onChange={(rules) => change({ rules })}
          />
          <TextField label="Hole character" value={hole} maxLength={2} onChange={(hole) => change({ hole })} />
        </div>
      </More>
    </section>
  );
}

function Check(): VNode {
  const [shown, isUnused] = [scene.value, !judging.result.value && !judging.trouble.value && !judging.slow.value];
  return (
    <div class="part check">
      <div class="panel">
        <Inputs />
      </div>
      <div class="stage">
        {shown ? (
          <Board label={`What was read, ${sizeName(shown.problem)}`} scene={scene} />
        ) : (
          isUnused && <p class="empty">Paste or drop a tour, a problem, or both. The board will appear here.</p>
        )}
        <Verdict />
      </div>
    </div>
  );
}

function offers(): Offer[] {
  const [judgement, shown] = [judging.result.value, scene.value];
  if (!judgement || !shown) return [];
  const { problem, route, axes } = shown;
  if (route) return [...tourOffers(problem, route, axes), problemOffer(problem)];
  if (!("report" in judgement)) {
    const reason = shown.marks ? reasonOffers(problem, undefined) : [];
    return [...reason, boardOffer(problem, axes), problemOffer(problem)];
  }
  const subject = { verdictPicture: { inputs: judgement.inputs, place: judgement.report.place } };
  return [{ heading: "A picture of the faults", name: "faults", subject, formats: STILLS }, problemOffer(problem)];
}

export const check: Part = {
  View: Check,
  link: signal(""),
  title: signal(""),
  recall: () => undefined,
  offers,
  undo: history.undo,
  redo: history.redo,
};
