import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Board } from "../board/Board";
import type { Scene } from "../board/scene";
import type { Counsel, Problem } from "../engine/types";
import { boardOffer, type Format, type Offer, problemOffer, STILLS, tourOffers } from "../files/offers";
import type { Part } from "../part";
import { squareCount, squareName } from "../squares";
import { Button, IconButton } from "../ui/buttons";
import { NumberEntry } from "../ui/NumberEntry";
import { Outcome, Statement } from "../ui/Outcome";
import { sentences, sizeName } from "../words";
import { Attempts, Games } from "./Games";
import {
  counselling,
  dropGuess,
  game,
  gameOf,
  guess,
  isPath,
  isPuzzle,
  markGuess,
  nameOf,
  played,
  redo,
  remark,
  rewind,
  shared,
  takeUp,
  undo,
} from "./game";
import type { Mode } from "./mode";
import { making, NewGame } from "./NewGame";
import { entries, missing, picked, puzzle, way, write, writing } from "./puzzle";
import { pictureOf, Sheet, Worksheets } from "./Sheets";
import { findGame } from "./saved";
import { byHand } from "./tour";

const mode = computed((): Mode => (shared.value && !isPath(shared.value.problem) ? puzzle : byHand));

const scene = computed((): Scene | undefined => {
  const [problem, { counsel, isHint } = {}] = [shared.value?.problem, counselling.result.value];
  if (!problem) return undefined;
  if (counsel?.kind === "finished") return { problem, route: counsel.route };
  const guessed = played.value.slice(guess.value ?? Infinity).map(([square]) => square);
  const plain = { ...mode.value.scene(problem), guessed };
  if (counsel?.kind === "next" && isHint) return { ...plain, hinted: counsel.square };
  if (counsel?.kind !== "spoilt") return plain;
  return { ...plain, marks: counsel.finding.marks, hinted: played.value[(counsel.step ?? 0) - 1]?.[0] };
});

function CounselText({ counsel, isHint, problem }: { counsel: Counsel; isHint: boolean; problem: Problem }): VNode {
  if (counsel.kind === "finished")
    return <Statement tone="yes" heading={`Well done! ${problem.kind ? "It is solved" : "That is a tour"}.`} />;
  if (counsel.kind === "spoilt") {
    const { step, finding } = counsel;
    return (
      <Statement tone="no" heading="It cannot be finished">
        <p>{sentences(finding.message)}</p>
        {step ? <Button onClick={() => rewind(step - 1)}>Take back step {step}</Button> : null}
      </Statement>
    );
  }
  if (!isHint) return <Statement tone="yes" heading="It can still be finished" />;
  const placing = (step: number): string => (problem.kind === "zip" ? "On to" : `${step} on`);
  const heading =
    counsel.kind === "next" ? `${placing(counsel.step)} ${squareName(problem, counsel.square)}` : "No hint";
  return (
    <Statement tone="hint" heading={heading}>
      <p>{sentences(counsel.message)}</p>
      {counsel.kind === "next" && (
        <Button onClick={() => mode.value.follow(counsel.square, counsel.step)}>Do it</Button>
      )}
    </Statement>
  );
}

function Advice({ problem }: { problem: Problem }): VNode {
  const [card, advice] = [useRef<HTMLDivElement>(null), counselling.result.value];
  // On a phone it may lie below the screen.
  useEffect(() => void (advice && card.current?.scrollIntoView({ block: "nearest" })), [advice]);
  return (
    <div ref={card} class="card counsel">
      <Outcome task={counselling} doing="Thinking" label="Advice">
        {(result) => <CounselText {...result} problem={problem} />}
      </Outcome>
    </div>
  );
}

function Below({ problem, done, total }: { problem: Problem; done: number; total: number }): VNode {
  const [entry, chosen, other] = [writing.value, picked.value ?? -1, missing.value[1]];
  const turn = (): void => {
    way.value = way.value === 1 ? -1 : 1;
  };
  return (
    <div class="below">
      <div class="toolbar">
        <div class="row unbroken">
          <IconButton icon="restart" label="Start again" isOff={done === 0} onClick={() => rewind(0)} />
          <IconButton icon="undo" label="Undo" isOff={done === 0} onClick={undo} />
          <IconButton icon="redo" label="Redo" isOff={done === total} onClick={redo} />
          {mode.value === puzzle && (
            <IconButton
              icon="erase"
              label="Clear the chosen square"
              isOff={!entries.value.has(chosen)}
              onClick={() => write(chosen, 0)}
            />
          )}
          {other !== undefined && <Button onClick={turn}>Place {other} instead</Button>}
        </div>
        {entry ? (
          <NumberEntry
            writing={entry}
            name={squareName(problem, entry.square)}
            most={squareCount(problem)}
            onWrite={(number, isLeaving) => write(entry.square, number, isLeaving)}
            onClose={() => {
              writing.value = undefined;
            }}
          />
        ) : (
          <p class={remark.value ? "advice warning" : "advice"} aria-live="polite">
            {remark.value || mode.value.advice.value}
          </p>
        )}
      </div>
    </div>
  );
}

function Play(): VNode {
  const now = game.value;
  if (!now) return <div class="part" />;
  const [{ problem }, { filled, consult, actions }] = [now.shared, mode.value];
  return (
    <div class="part play">
      <div class="stage">
        <h2 class="title">{nameOf(now.shared)}</h2>
        {!problem.open && <p class="lead aside">The tour is closed: 1 must be a move from {squareCount(problem)}.</p>}
        <Board label={`The game, ${sizeName(problem)}`} scene={scene} actions={actions} />
        <Below problem={problem} done={now.done} total={now.entries.length} />
      </div>
      <div class="panel">
        <section class="card" aria-label="Your game">
          <label class="tally">
            <span>
              <strong>{filled.value}</strong> of {squareCount(problem)} squares
            </span>
            <progress max={squareCount(problem)} value={filled.value} />
          </label>
          <div class="row">
            <Button isMain onClick={() => consult(false)}>
              Can I still finish?
            </Button>
            <Button icon="bulb" onClick={() => consult(true)}>
              Hint
            </Button>
          </div>
          <div class="row">
            {guess.value !== now.done && <Button onClick={markGuess}>Mark a guess</Button>}
            {guess.value !== undefined && (
              <Button onClick={dropGuess}>{guess.value < now.done ? "Back to the guess" : "Unmark the guess"}</Button>
            )}
          </div>
          <Attempts game={now} />
        </section>
        <Advice problem={problem} />
        <NewGame game={now} />
        <Games game={now} />
        {now.kind === "puzzle" && <Worksheets puzzle={now.shared} />}
      </div>
      <Sheet />
    </div>
  );
}

const DATA: Format[] = [
  ["JSON", "json", "json"],
  ["CSV", "csv", "csv"],
];

function offers(): Offer[] {
  const [now, counsel] = [shared.value, counselling.result.value?.counsel];
  if (!now) return [];
  const soFar = problemOffer(mode.value.soFar(now.problem));
  const pictures: Offer[] = !isPuzzle(now.problem)
    ? [boardOffer(now.problem)]
    : [
        { heading: "The puzzle", name: "puzzle", subject: pictureOf(now, false), formats: STILLS },
        {
          heading: now.grade ? "Its solution" : "A solution",
          name: "solution",
          subject: pictureOf(now, true),
          formats: STILLS,
        },
        {
          heading: "Both as data, with the grade",
          name: "puzzle",
          subject: { puzzleData: now.problem },
          formats: DATA,
        },
      ];
  return [
    ...(counsel?.kind === "finished" ? tourOffers(now.problem, counsel.route) : []),
    ...pictures,
    problemOffer(now.problem),
    ...(played.value.length > 0 ? [{ ...soFar, heading: "The problem with your moves so far", name: "so-far" }] : []),
  ];
}

export const play: Part = {
  View: Play,
  link: computed(() => game.value?.link),
  title: computed(() => shared.value?.title ?? ""),
  recall: () => findGame(() => true)?.link,
  async open(call, wanted, link) {
    const next = await gameOf(call, wanted ?? { problem: await call("parse", "size(6). open."), title: "" }, link);
    making.settle();
    takeUp(next);
  },
  offers,
  undo,
  redo,
};
