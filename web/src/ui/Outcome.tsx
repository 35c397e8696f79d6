// Answers, work under way, and what went wrong.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Task } from "../engine/task";
import type { Trouble } from "../engine/types";
import { grouped, sentences } from "../words";
import { Button } from "./buttons";
import { Icon } from "./icons";

const HEADINGS: Record<Trouble["kind"], string> = {
  stopped: "Stopped",
  memory: "Out of memory",
  undecided: "No answer",
  input: "That does not work",
  bug: "Something went wrong",
};

const AFTERWORDS: Partial<Record<Trouble["kind"], string>> = {
  stopped: "There is no answer yet, one way or the other.",
  memory: "Nothing that you entered is lost.",
};

interface StatementProps {
  tone: "yes" | "no" | "hint" | "plain";
  heading: string;
  children?: ComponentChildren;
}

export function Statement({ tone, heading, children }: StatementProps): VNode {
  const icon = ({ yes: "tick", no: "close", hint: "bulb", plain: "warning" } as const)[tone];
  return (
    <div class={`statement ${tone}`}>
      <h2>
        <span class="badge">
          <Icon name={icon} />
        </span>
        {heading}
      </h2>
      {children}
    </div>
  );
}

function TroubleText({ trouble, children }: { trouble: Trouble; children?: ComponentChildren }): VNode {
  const { message, place } = trouble;
  const [first = "", excerpt, caret, ...rest] = message.split("\n");
  const heading = place ? `An error on line ${place[0]}, column ${place[1]}` : HEADINGS[trouble.kind];
  return (
    <Statement tone={trouble.kind === "input" ? "no" : "plain"} heading={heading}>
      <p>
        {sentences(place ? [first.replace(/^\w+:\d+:\d+: /, ""), ...rest].join("\n") : message)}{" "}
        {AFTERWORDS[trouble.kind]}
      </p>
      {place && <pre>{`${excerpt}\n${caret}`}</pre>}
      {children}
    </Statement>
  );
}

function Working<T>({ task, doing }: { task: Task<T>; doing: string }): VNode {
  const [now, slow] = [useSignal(performance.now()), task.slow.value];
  useEffect(() => {
    const clock = setInterval(() => {
      now.value = performance.now();
    }, 500);
    return () => clearInterval(clock);
  }, []);
  const [seconds, progress] = [Math.floor((now.value - (slow?.since ?? 0)) / 1000), slow?.progress];
  const details = [
    progress && `${progress.phase}: ${grouped(progress.amount)} ${progress.unit}`,
    seconds > 0 && `${seconds} s`,
  ];
  return (
    <div class="working">
      <div>
        <h2>{doing}…</h2>
        <progress aria-label={doing} />
        <p class="aside" aria-live="off">
          {details.filter(Boolean).join(" · ")}&nbsp;
        </p>
      </div>
      <Button onClick={task.stop}>Stop</Button>
    </div>
  );
}

interface Props<T> {
  task: Task<T>;
  /** What the work is, as in "Counting". */
  doing: string;
  /** The name of this region, for screen readers. */
  label: string;
  children?: (result: T) => ComponentChildren;
}

/** A task's progress and its Stop, and then its trouble or its result. */
export function Outcome<T>({ task, doing, label, children }: Props<T>): VNode {
  const [result, trouble] = [task.result.value, task.trouble.value];
  return (
    <div class="outcome" role="status" aria-label={label} aria-busy={task.isBusy.value}>
      {task.slow.value && <Working task={task} doing={doing} />}
      {trouble && (
        <TroubleText trouble={trouble}>
          {trouble.kind === "stopped" && <Button onClick={task.retry}>Try again</Button>}
        </TroubleText>
      )}
      {result !== undefined && children?.(result)}
    </div>
  );
}
