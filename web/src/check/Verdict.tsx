import type { VNode } from "preact";
import { go } from "../address";
import type { Figures, Inputs, Problem, Reading, Report } from "../engine/types";
import { Button } from "../ui/buttons";
import { Findings } from "../ui/Findings";
import { Select } from "../ui/fields";
import { Outcome, Statement } from "../ui/Outcome";
import { counted, grouped, sentences, sizeName } from "../words";
import { showPlace } from "./Box";
import { focus, judge, judging, solving } from "./judgement";

const MOST_SUMS = 12;

function Warnings({ warnings }: { warnings: string[] }): VNode | null {
  if (warnings.length === 0) return null;
  return (
    <ul class="warnings" aria-label="Warnings">
      {warnings.map((warning) => (
        <li key={warning}>{sentences(warning)}</li>
      ))}
    </ul>
  );
}

function Onward({ problem }: { problem: Problem }): VNode {
  return (
    <div class="row">
      <Button onClick={() => go("explore", { problem, title: "" })}>Open in Explore</Button>
      <Button onClick={() => go("play", { problem, title: "" })}>Play it</Button>
    </div>
  );
}

function Measures({ figures: { turnsAndCrossings, sums, isSemiMagic, isMagic } }: { figures: Figures }): VNode {
  const listed = (lines: number[]): string =>
    lines.slice(0, MOST_SUMS).join(", ") + (lines.length > MOST_SUMS ? ", …" : "");
  return (
    <p class="aside">
      {turnsAndCrossings &&
        `It has ${counted(turnsAndCrossings[0], "turn")} and ${counted(turnsAndCrossings[1], "crossing")}. `}
      {sums && `Row sums: ${listed(sums[0])}. Column sums: ${listed(sums[1])}. `}
      {sums && (isMagic ? "It is magic." : isSemiMagic ? "It is semi-magic." : "It is not semi-magic.")}
    </p>
  );
}

function OfTours({ report }: { report: Report }): VNode {
  const { entries, total, invalid, place, valid, verdict, figures, faults, warnings, drawing } = report;
  const name = (number: number, isValid: boolean, line?: number): string =>
    `${grouped(number + 1)}${line ? `, on line ${line}` : ""}: ${isValid ? "valid" : "not valid"}`;
  const options = entries.map((entry, number) => [String(number), name(number, entry.valid, entry.line)] as const);
  if (place >= entries.length) options.push([String(place), name(place, valid)]);
  return (
    <>
      {total > 1 && (
        <Select
          label={`${counted(total, "tour")}, ${invalid === 0 ? "all valid" : `${grouped(invalid)} not valid`}`}
          value={String(place)}
          options={options}
          onChange={(chosen) => judge(Number(chosen))}
        />
      )}
      <Statement tone={valid ? "yes" : "no"} heading={valid ? "It is a tour" : "It is not a tour"}>
        <p>{sentences(verdict.replace(/^(IN)?VALID: /, ""))}</p>
      </Statement>
      {figures && <Measures figures={figures} />}
      <Findings
        findings={faults}
        chosen={focus.value}
        onChoose={(marks) => {
          focus.value = marks;
        }}
      />
      <Warnings warnings={warnings} />
      {drawing && <Onward problem={drawing.problem} />}
    </>
  );
}

function OfProblem({ reading: { problem, warnings }, inputs }: { reading: Reading; inputs: Inputs }): VNode {
  return (
    <>
      {inputs.hasNoTour && <p>The Tour box holds no whole tour but a problem, and is read as one.</p>}
      <Outcome task={solving} doing="Looking for a tour" label="Answer">
        {(answer) =>
          answer.kind === "none" ? (
            <Statement tone="no" heading="The problem has no tour">
              <p>{sentences(answer.reason.message)}</p>
            </Statement>
          ) : (
            <Statement tone="yes" heading="The problem has a tour" />
          )
        }
      </Outcome>
      <p class="aside">
        {problem
          ? `It asks for ${problem.open ? "an open" : "a closed"} tour of ${sizeName(problem)}.`
          : "It is too large to show here."}
      </p>
      <Warnings warnings={warnings} />
      {problem && <Onward problem={problem} />}
    </>
  );
}

export function Verdict(): VNode {
  const { place, message = "" } = judging.trouble.value ?? {};
  const [box = ""] = message.split(":");
  return (
    <section class="card verdict" aria-label="Verdict">
      <Outcome task={judging} doing="Reading" label="Verdict">
        {(judgement) => ("report" in judgement ? <OfTours report={judgement.report} /> : <OfProblem {...judgement} />)}
      </Outcome>
      {place && document.getElementById(box) && (
        <div class="row">
          <Button onClick={() => showPlace(box, place)}>Show the place in the {box}</Button>
        </div>
      )}
    </section>
  );
}
