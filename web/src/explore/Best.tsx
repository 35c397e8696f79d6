import { type Signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Found, Problem } from "../engine/types";
import { at, squareCount } from "../squares";
import { Button } from "../ui/buttons";
import { Select } from "../ui/fields";
import { Outcome, Statement } from "../ui/Outcome";
import { counted, grouped, sentences } from "../words";
import { best, findBest, goalsFor, isOptimal, nounOf } from "./best";
import { improving } from "./state";

function standing(found: Found, nouns: string[]): string {
  const { values, bounds } = found;
  if (bounds === undefined) return "It came with the link, and has been checked. It may not be the best.";
  if (isOptimal(found)) return "It is optimal: none does better.";
  const open = values.findIndex((value, place) => value !== bounds[place]);
  const limit = `${at(bounds, open) < at(values, open) ? "fewer" : "more"} than ${grouped(at(bounds, open))}`;
  if (open === 0) return `It may not be the best, but none has ${limit}${nouns.length > 1 ? ` ${nouns[0]}s` : ""}.`;
  return `None does better in ${nouns[0]}s, but one may in ${nouns[open]}s.`;
}

function Result({ found, problem }: { found: Found; problem: Problem }): VNode {
  const [{ values, route }, nouns] = [found, found.goal.split(", ").map((goal) => nounOf(goal.replace(/^\w+ /, "")))];
  const kind = nouns[0] !== "square" ? "A tour with" : route.closed ? "A cycle of" : "A path of";
  const measures = nouns.map((noun, place) => counted(at(values, place), noun));
  const [leftOut, marked] = [squareCount(problem) - route.squares.length, found.leftOut.squares.length > 0];
  return (
    <Statement tone={isOptimal(found) ? "yes" : "hint"} heading={`${kind} ${measures.join(" and ")}`}>
      <p>
        {standing(found, nouns)}
        {leftOut > 0 && ` It leaves out ${counted(leftOut, marked ? "marked square" : "square")}.`}
      </p>
      {found.advice?.map((advice) => (
        <p key={advice}>{sentences(advice)}</p>
      ))}
    </Statement>
  );
}

/** The choice of what a tour should be best at, and of what breaks ties. Without a whole tour, squares must come first. */
export function GoalField({ problem, hasTour }: { problem: Problem; hasTour: boolean }): VNode | null {
  const [first, second, all] = [useSignal(""), useSignal(""), goalsFor(problem)];
  const isOfSquares = ([goal]: [string, string]): boolean => goal.endsWith(" squares");
  const firsts = hasTour ? all : all.filter(isOfSquares).reverse();
  const goal = (firsts.find(([goal]) => goal === first.value) ?? firsts[0])?.[0];
  if (!goal) return null;
  const seconds = all.filter((each) => !isOfSquares(each) && each[0].split(" ")[1] !== goal.split(" ")[1]);
  const then = seconds.some(([goal]) => goal === second.value) ? second.value : "";
  const choose = (choice: Signal<string>) => (chosen: string) => {
    choice.value = chosen;
  };
  return (
    <div class="fields">
      <Select label="The best tour" value={goal} options={firsts} onChange={choose(first)} />
      {seconds.length > 0 && (
        <Select label="Among equals" value={then} options={[["", "Any"], ...seconds]} onChange={choose(second)} />
      )}
      <Button onClick={() => findBest(then ? `${goal}, ${then}` : goal)}>Find the best</Button>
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
      {found && !isOptimal(found) && !improving.isBusy.value && (
        <div class="row">
          <Button onClick={() => findBest(found.goal, true)}>Search until stopped</Button>
        </div>
      )}
    </>
  );
}
