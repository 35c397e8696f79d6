import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Found, Problem } from "../engine/types";
import { squareCount } from "../squares";
import { Button } from "../ui/buttons";
import { Select } from "../ui/fields";
import { Outcome, Statement } from "../ui/Outcome";
import { counted, grouped } from "../words";
import { best, findBest, GOALS } from "./best";
import { improving } from "./state";

function standing({ value, bound }: Found): string {
  if (bound === undefined) return "It came with the link, and has been checked. It may not be the best.";
  if (value === bound) return "It is optimal: none does better.";
  return `It may not be the best, but none has ${bound < value ? "fewer" : "more"} than ${grouped(bound)}.`;
}

function Result({ found, problem }: { found: Found; problem: Problem }): VNode {
  const [{ value, bound, route }, measure] = [found, found.goal.replace(/^\w+ /, "")];
  const kind = measure !== "squares" ? "A tour with" : route.closed ? "A cycle of" : "A path of";
  const leftOut = squareCount(problem) - route.squares.length;
  return (
    <Statement tone={value === bound ? "yes" : "hint"} heading={`${kind} ${counted(value, measure.slice(0, -1))}`}>
      <p>
        {standing(found)}
        {leftOut > 0 && ` It leaves out ${counted(leftOut, "marked square")}.`}
      </p>
    </Statement>
  );
}

/** The choice of what a tour should be best at, where its moves are straight lines. */
export function GoalField({ problem }: { problem: Problem }): VNode | null {
  const goal = useSignal<(typeof GOALS)[number][0]>("fewest turns");
  if (problem.isGraph || problem.layers > 1 || problem.surface !== "plane") return null;
  return (
    <div class="fields">
      <Select
        label="The best tour"
        value={goal.value}
        options={GOALS}
        onChange={(chosen) => {
          goal.value = chosen;
        }}
      />
      <Button onClick={() => findBest(goal.value)}>Find the best</Button>
    </div>
  );
}

export function Best({ problem }: { problem: Problem }): VNode {
  const found = best.value;
  const isKept = found && improving.trouble.value?.kind === "stopped";
  return (
    <>
      {found && (
        <div class="outcome" role="status" aria-label="Best so far">
          <Result found={found} problem={problem} />
        </div>
      )}
      {!isKept && <Outcome task={improving} doing="Looking for the best" label="Best" />}
      {found && found.value !== found.bound && !improving.isBusy.value && (
        <div class="row">
          <Button onClick={() => findBest(found.goal, true)}>Search until stopped</Button>
        </div>
      )}
    </>
  );
}
