import type { VNode } from "preact";
import type { Explanation, Marks } from "../engine/types";
import { squareCount } from "../squares";
import { Button } from "../ui/buttons";
import { Findings } from "../ui/Findings";
import { Outcome, Statement } from "../ui/Outcome";
import { counted, sentences } from "../words";
import { Best, GoalField } from "./Best";
import { best, findBest } from "./best";
import { Count, count } from "./Count";
import { withOpen } from "./edits";
import { Player } from "./Player";
import { canBePlotted, plot } from "./Plot";
import {
  type Extra,
  edit,
  explain,
  extra,
  extraDoing,
  findAnother,
  focus,
  type Solved,
  solved,
  solving,
} from "./state";

function Steps({ explanation, hasFacts }: { explanation: Explanation; hasFacts: boolean }): VNode {
  const { blamed, conflict, isMinimal, deductions, omitted, conclusion } = explanation;
  const blame =
    blamed === 1
      ? "One of your moves and clues rules out a tour by itself"
      : `${blamed} of your moves and clues conflict${isMinimal ? ", and without any one of them the rest do not" : ""}`;
  const choose = (marks: Marks | undefined): void => {
    focus.value = marks;
  };
  const common = { chosen: focus.value, onChoose: choose };
  return (
    <>
      {blamed > 0 && <Findings findings={[{ message: blame, marks: conflict }]} {...common} />}
      {blamed === 0 && hasFacts && <p>The board alone is at fault, whatever moves and clues are given.</p>}
      {deductions.length === 0 && <p>The reason needs no steps before it.</p>}
      <Findings findings={deductions} isNumbered {...common} />
      {omitted > 0 && <p class="aside">And {counted(omitted, "more step")}.</p>}
      {(blamed > 0 || deductions.length > 0) && <Findings findings={[conclusion]} {...common} />}
    </>
  );
}

function ExtraText({ result }: { result: Extra }): VNode {
  const { given, clues } = solved.value?.problem ?? { given: [], clues: [] };
  switch (result.kind) {
    case "explanation":
      return <Steps explanation={result.explanation} hasFacts={given.length + clues.length > 0} />;
    case "unique":
      return <p>This is the only tour.</p>;
    case "missed":
      return <p>There is another tour, but the search keeps coming back to this one. Give a move that it lacks.</p>;
  }
}

function Verdict({ result: { answer, problem } }: { result: Solved }): VNode {
  if (answer.kind === "none") {
    return (
      <Statement tone="no" heading="There is no tour">
        <p>{sentences(answer.reason.message)}</p>
      </Statement>
    );
  }
  const squares = counted(answer.route?.squares.length ?? 0, "square");
  const [count, { rows, columns, sums }] = [squareCount(problem), problem];
  const [row, column] = [rows, columns].map((lines) => (count * (count + 1)) / 2 / lines);
  return (
    <Statement tone="yes" heading={`${answer.route?.closed ? "A closed" : "An open"} tour of ${squares}`}>
      {sums && (
        <p>
          Each row adds up to {row}, and each column{sums === "magic" && " and diagonal"} to {column}.
        </p>
      )}
    </Statement>
  );
}

export function Answer(): VNode {
  const [shown, current] = [solving.result.value, solved.value];
  const route = shown?.answer.kind === "tour" ? shown.answer.route : undefined;
  const played = best.value?.route ?? route;
  return (
    <section class="card" aria-label="Answer">
      <Outcome task={solving} doing="Looking for a tour" label="Answer">
        {(result) => <Verdict result={result} />}
      </Outcome>
      {route && (
        <div class="row">
          <Button isMain onClick={() => current && findAnother(current)}>
            Another tour
          </Button>
          <Button onClick={() => current && count(current.problem)}>Count the tours</Button>
        </div>
      )}
      {shown?.answer.kind === "none" && (
        <div class="row">
          <Button onClick={() => current && explain(current)}>Show steps</Button>
          {!shown.problem.open && <Button onClick={() => edit((now) => withOpen(now, true))}>Try an open tour</Button>}
          {shown.problem.clues.length === 0 && !shown.problem.sums && (
            <Button onClick={() => findBest("most squares")}>Longest {shown.problem.open ? "path" : "cycle"}</Button>
          )}
          {canBePlotted(shown.problem) && <Button onClick={() => plot(shown.problem)}>Plot every part</Button>}
        </div>
      )}
      <Outcome task={extra} doing={extraDoing.value} label="Details">
        {(result) => result && <ExtraText result={result} />}
      </Outcome>
      <Count />
      {shown && <GoalField problem={shown.problem} hasTour={Boolean(route)} />}
      {shown && <Best problem={shown.problem} />}
      {played && <Player route={played} />}
    </section>
  );
}
