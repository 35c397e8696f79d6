// The board as strokes for a pen plotter. A picture is plotted as soon as it is opened.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { VNode } from "preact";
import { Task } from "../engine/task";
import type { Plotted, Problem } from "../engine/types";
import { saveAs } from "../files/download";
import { uploaded } from "../files/upload";
import { Button } from "../ui/buttons";
import { type Options, Select, TextField } from "../ui/fields";
import { Outcome, Statement } from "../ui/Outcome";
import { counted, sentences } from "../words";
import { cutOf } from "./picture";
import { history, seed } from "./state";

const PAPERS: Options<string> = ["A5", "A4", "A3", "A2", "Letter", "Tabloid"].flatMap((name) => [
  [name, name] as const,
  [`${name}-landscape`, `${name}, landscape`] as const,
]);

const plotting = new Task<Plotted>();
const sheet = signal({ paper: "A4", penWidth: "0.3" });
/** The board that a plot was asked for. */
const asked = signal<Problem | undefined>(undefined);
const board = computed((): Problem | undefined => {
  const { problem, picture } = history.present.value ?? {};
  return problem && canBePlotted(problem) && (picture || problem === asked.value) ? problem : undefined;
});

/** Whether it is a shape alone. The engine has the last word. */
export function canBePlotted(problem: Problem): boolean {
  const { holes, given, givenEdges, clues, waypoints, isGraph, isHexagonal, layers, surface } = problem;
  const isFlat = !isGraph && !isHexagonal && layers === 1 && surface === "plane";
  return isFlat && holes.length > 0 && [given, givenEdges, clues, waypoints].every((facts) => facts.length === 0);
}

export function plot(problem: Problem): void {
  asked.value = problem;
}

effect(() => {
  const [problem, chosen, { paper, penWidth }] = [board.value, seed.value, sheet.value];
  untracked(() => {
    const picture = history.present.value?.picture;
    if (!problem) return plotting.settle();
    plotting.start(async (call) =>
      call("plot", problem, chosen, paper, penWidth, picture && (await uploaded(picture)), cutOf(picture)),
    );
  });
});

function Result({ plotted }: { plotted: Plotted }): VNode {
  const { coverage, parts, strokes, penLifts, advice, preview } = plotted;
  const save = (format: "svg" | "gcode") => () =>
    saveAs(history.present.peek()?.title ?? "", `plot.${format}`, plotted[format]);
  return (
    <Statement tone={advice.length > 0 ? "hint" : "yes"} heading={`A plot of ${counted(strokes, "stroke")}`}>
      <p>
        {parts > 1 && `The board is in ${parts} parts that no move joins. `}
        The plot covers {Math.floor(1000 * coverage) / 10}% of the squares, and the pen lifts{" "}
        {counted(penLifts, "time")}.
      </p>
      {advice.length > 0 && <p>{sentences(advice.join("\n"))}</p>}
      <img class="preview" alt="The plot" src={`data:image/svg+xml,${encodeURIComponent(preview)}`} />
      <div class="row">
        <Button onClick={save("svg")}>SVG for a plotter</Button>
        <Button onClick={save("gcode")}>G-code</Button>
      </div>
    </Statement>
  );
}

export function Plot(): VNode | null {
  const now = sheet.value;
  const choose = (changes: Partial<typeof now>): void => {
    sheet.value = { ...now, ...changes };
  };
  if (!board.value) return null;
  return (
    <section class="card" aria-label="For a plotter">
      <Outcome task={plotting} doing="Plotting" label="Plot">
        {(plotted) => <Result plotted={plotted} />}
      </Outcome>
      <div class="fields">
        <Select label="Paper" value={now.paper} options={PAPERS} onChange={(paper) => choose({ paper })} />
        <TextField label="Pen width in mm" value={now.penWidth} onChange={(penWidth) => choose({ penWidth })} />
      </div>
    </section>
  );
}
