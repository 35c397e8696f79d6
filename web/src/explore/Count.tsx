// The number of tours. The exact count and an estimate run side by side, so that there is soon something to show.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Task } from "../engine/task";
import type { Problem, RoughCount } from "../engine/types";
import { Outcome } from "../ui/Outcome";
import { counted, grouped, sentences } from "../words";
import { problem } from "./state";

/** A count that is quicker needs no estimate. */
const MS_UNTIL_ESTIMATING = 200;

const counting = new Task<string>();
const estimating = new Task<void>();
const rough = signal<RoughCount | undefined>(undefined);

function forgetEstimate(): void {
  estimating.settle();
  rough.value = undefined;
}

problem.subscribe(() => {
  counting.settle();
  forgetEstimate();
});
counting.result.subscribe((exact) => exact !== undefined && forgetEstimate());
counting.trouble.subscribe((trouble) => trouble?.kind === "stopped" && estimating.settle());

function hear(latest: RoughCount): void {
  rough.value = latest;
  if (latest.kind === "estimate" && !latest.mayBeCounted) counting.settle();
}

export function count(board: Problem): void {
  counting.start((call) => call("count", board));
  estimating.start(async (call) => hear(await call("estimate", board)), MS_UNTIL_ESTIMATING, hear);
}

/** With as many digits as the error leaves any meaning to. */
function scientific(log10: number, relativeError: number): string {
  const [digits, carry] = (10 ** (log10 % 1)).toExponential(relativeError < 0.05 ? 2 : 1).split("e");
  const power = String(Math.floor(log10) + Number(carry));
  return `${digits} × 10${power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)))}`;
}

function wordsFor(count: RoughCount): [string, string] {
  if (count.kind === "atLeast") return [`At least ${counted(BigInt(count.count), "tour")}`, sentences(count.why)];
  const { log10, relativeError, isUnsure } = count;
  const error = `The standard error is ${grouped(Number((100 * relativeError).toPrecision(2)))}%`;
  return [
    `About ${scientific(log10, relativeError)} tours`,
    isUnsure ? `${error}, and is itself unsure: there may be far more.` : `${error}.`,
  ];
}

function Figure({ figure, remarks }: { figure: string; remarks: (string | false)[] }): VNode {
  const isUndirected = problem.value?.clues.length === 0;
  return (
    <p class="count">
      <strong>{figure}</strong>
      <span class="aside">
        {[...remarks, isUndirected && "A tour and its reverse count as one."].filter(Boolean).join(" ")}
      </span>
    </p>
  );
}

export function Count(): VNode {
  const [estimate, trouble] = [rough.value, counting.trouble.value];
  const isTooLarge = trouble ? trouble.kind === "memory" : !counting.isBusy.value;
  const [figure, remark] = estimate ? wordsFor(estimate) : [];
  return (
    <>
      <div class="outcome" role="status" aria-label="Estimate">
        {figure && (
          <Figure
            figure={figure}
            remarks={[remark ?? "", isTooLarge && "The exact number would take more memory than this page has."]}
          />
        )}
      </div>
      {isTooLarge && (estimate || estimating.isBusy.value) ? (
        estimating.isBusy.value && <Outcome task={estimating} doing="Estimating" label="Count" />
      ) : (
        <Outcome task={counting} doing="Counting" label="Count">
          {(exact) => <Figure figure={counted(BigInt(exact), "tour")} remarks={[]} />}
        </Outcome>
      )}
    </>
  );
}
