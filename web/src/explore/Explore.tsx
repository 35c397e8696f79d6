import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { Board } from "../board/Board";
import type { Scene } from "../board/scene";
import type { Problem } from "../engine/types";
import { boardOffer, type Offer, problemOffer, reasonOffers, tourOffers } from "../files/offers";
import { linkOf, type Part, withKeptBound } from "../part";
import { squareCount, squareName } from "../squares";
import { kept } from "../storage";
import { Choice } from "../ui/fields";
import { NumberEntry } from "../ui/NumberEntry";
import { UndoRedo } from "../ui/UndoRedo";
import { sizeName } from "../words";
import { Answer } from "./Answer";
import { best } from "./best";
import { withClue } from "./edits";
import { EXAMPLES } from "./examples";
import { made, pauseAt } from "./Player";
import { Plot } from "./Plot";
import { Settings } from "./Settings";
import { draft, edit, focus, history, joining, problem, solved, solving } from "./state";
import { ADVICE, actions, aim, origin, reaching, TOOLS, tool, writing } from "./tools";

const scene = computed((): Scene | undefined => {
  const [now, known, from, to] = [problem.value, solving.result.value, origin.value, aim.value];
  // A quick answer is waited for, so that the board is drawn once. In a stroke the last one stands in, if it fits.
  if (!now || (known && !solved.value && !draft.value)) return undefined;
  const answer = known?.problem.rows === now.rows && known.problem.columns === now.columns ? known.answer : undefined;
  const choices = from === undefined || reaching.isBusy.value ? undefined : reaching.result.value;
  // A step of the reason is about the whole board, and a shorter tour would hide it.
  const found = focus.value ? undefined : best.value;
  return {
    problem: now,
    route: found?.route ?? (answer?.kind === "tour" ? answer.route : undefined),
    made: made.value,
    hasPiece: made.value !== undefined,
    marks: found?.leftOut ?? (answer?.kind === "none" ? (focus.value ?? answer.reason.marks) : undefined),
    stubs: joining.isBusy.value ? undefined : joining.result.value,
    picked: from ?? writing.value?.square,
    choices: choices && new Map(Array.from(choices, (square) => [square, undefined])),
    draft: from !== undefined && to !== undefined && from !== to ? [from, to] : undefined,
  };
});

function Tools({ board }: { board: Problem }): VNode {
  const entry = writing.value;
  return (
    <div class="below">
      <div class="toolbar">
        <Choice
          label="Tool"
          value={tool.value}
          options={TOOLS}
          onChange={(chosen) => {
            tool.value = chosen;
          }}
        />
        <UndoRedo history={history} />
        {entry ? (
          <NumberEntry
            writing={entry}
            name={squareName(board, entry.square)}
            most={squareCount(board)}
            onWrite={(step) => edit((now) => withClue(now, entry.square, step))}
            onClose={() => {
              writing.value = undefined;
            }}
          />
        ) : (
          <p class="advice">{ADVICE[tool.value]}</p>
        )}
      </div>
    </div>
  );
}

function Explore(): VNode {
  const present = history.present.value;
  if (!present) return <div class="part" />;
  return (
    <div class="part">
      <div class="stage">
        <h2 class="title">{present.title || sizeName(present.problem)}</h2>
        <Board label={`The board, ${sizeName(present.problem)}`} scene={scene} actions={actions} />
        <Tools board={present.problem} />
      </div>
      <div class="panel">
        <Plot />
        <Answer />
        <Settings present={present} />
      </div>
    </div>
  );
}

function offers(): Offer[] {
  const [board, known] = [problem.value, solved.value];
  if (!board) return [];
  const [found, answer] = [best.value, known?.answer];
  const route = found?.route ?? (answer?.kind === "tour" ? answer.route : undefined);
  const isShort = found && route && route.squares.length < squareCount(board);
  return [
    ...(route ? tourOffers(found?.visited ?? board, route) : []),
    ...(answer?.kind === "none" ? reasonOffers(board, known?.seed) : []),
    boardOffer(board),
    problemOffer(isShort ? found.visited : board),
    ...(isShort ? [{ ...problemOffer(board), heading: "The problem with no square left out", name: "whole" }] : []),
  ];
}

export const explore: Part = {
  View: Explore,
  link: linkOf("explore", history.present),
  title: computed(() => history.present.value?.title ?? ""),
  recall: () => kept("tab", "explore"),
  async open(call, shared, link) {
    const [title, facts] = EXAMPLES[0] as [string, string];
    const first = shared ? withKeptBound("explore", shared, link) : { problem: await call("parse", facts), title };
    history.push({ ...first, grade: undefined });
  },
  offers,
  undo: history.undo,
  redo: history.redo,
  leave: () => pauseAt(undefined),
};
