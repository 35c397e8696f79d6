import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { Board } from "../board/Board";
import type { Scene } from "../board/scene";
import type { Counsel, Problem } from "../engine/types";
import { type Offer, problemOffer, STILLS, tourOffers } from "../files/offers";
import type { Part } from "../part";
import { squareCount, squareName } from "../squares";
import { Button, IconButton } from "../ui/buttons";
import { NumberEntry } from "../ui/NumberEntry";
import { Outcome, Statement } from "../ui/Outcome";
import { capitalised, sentences, sizeName } from "../words";
import { counselling, game, gameOf, played, redo, remark, rewind, shared, undo, update } from "./game";
import type { Mode } from "./mode";
import { making, NewGame } from "./NewGame";
import { entries, missing, picked, puzzle, way, write, writing } from "./puzzle";
import { pictureOf, Sheet, Worksheets } from "./Sheets";
import { findGame } from "./saved";
import { byHand } from "./tour";

const mode = computed((): Mode => (game.value?.kind === "puzzle" ? puzzle : byHand));

const scene = computed((): Scene | undefined => {
  const [problem, { counsel, isHint } = {}] = [shared.value?.problem, counselling.result.value];
  if (!problem) return undefined;
  if (counsel?.kind === "finished") return { problem, route: counsel.route };
  const plain = mode.value.scene(problem);
  if (counsel?.kind === "next" && isHint) return { ...plain, hinted: counsel.square };
  if (counsel?.kind !== "spoilt") return plain;
  const { step, finding } = counsel;
  // The board is shown as it stood after the move that spoilt it, since that is what the reason is about.
  return {
    ...plain,
    marks: finding.marks,
    choices: undefined,
    made: step && step - 1,
    hinted: played.value[(step ?? 0) - 1]?.[0],
  };
});

function CounselText({ counsel, isHint, problem }: { counsel: Counsel; isHint: boolean; problem: Problem }): VNode {
  if (counsel.kind === "finished") return <Statement tone="yes" heading="Well done! That is a tour." />;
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
  const heading = counsel.kind === "next" ? `${counsel.step} on ${squareName(problem, counsel.square)}` : "No hint";
  return (
    <Statement tone="hint" heading={heading}>
      <p>{sentences(counsel.message)}</p>
      {counsel.kind === "next" && (
        <Button onClick={() => mode.value.follow(counsel.square, counsel.step)}>Do it</Button>
      )}
    </Statement>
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
            onWrite={(number) => write(entry.square, number)}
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
  const [{ problem, title, grade }, { filled, consult, actions }] = [now.shared, mode.value];
  const name = now.kind === "puzzle" ? `${grade ?? "a"} puzzle` : `${problem.open ? "an open" : "a closed"} tour`;
  return (
    <div class="part">
      <div class="stage">
        <h2 class="title">{title || `${capitalised(name)} on ${sizeName(problem)}`}</h2>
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
          <Outcome task={counselling} doing="Thinking" label="Advice">
            {(result) => <CounselText {...result} problem={problem} />}
          </Outcome>
        </section>
        <NewGame game={now} />
        {now.kind === "puzzle" && <Worksheets puzzle={now.shared} />}
      </div>
      <Sheet />
    </div>
  );
}

function offers(): Offer[] {
  const [now, counsel] = [shared.value, counselling.result.value?.counsel];
  if (!now) return [];
  const isGraded = "puzzlePicture" in pictureOf(now, false);
  const soFar = problemOffer(mode.value.soFar(now.problem));
  return [
    ...(counsel?.kind === "finished" ? tourOffers(now.problem, counsel.route) : []),
    { heading: isGraded ? "The puzzle" : "The board", name: "puzzle", subject: pictureOf(now, false), formats: STILLS },
    ...(isGraded
      ? [{ heading: "Its solution", name: "solution", subject: pictureOf(now, true), formats: STILLS }]
      : []),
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
    update(next);
  },
  offers,
  undo,
  redo,
};
