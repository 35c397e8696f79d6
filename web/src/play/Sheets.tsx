// Puzzles on paper.

import { effect, signal, untracked } from "@preact/signals";
import type { VNode } from "preact";
import type { Call } from "../engine/pool";
import { Task } from "../engine/task";
import { asTrouble, refusal } from "../engine/trouble";
import type { Problem, Shared, Subject, Trouble } from "../engine/types";
import { withoutKind } from "../explore/edits";
import { download } from "../files/download";
import { type Format, STILLS } from "../files/offers";
import { axesOf } from "../squares";
import { keep, kept } from "../storage";
import { Button } from "../ui/buttons";
import { Select, TextField } from "../ui/fields";
import { Outcome } from "../ui/Outcome";
import { listed } from "../words";
import { isPuzzle, shared } from "./game";
import { boardOf, SIDES } from "./NewGame";

export function pictureOf({ problem, grade }: Shared, solved: boolean): Subject {
  return isPuzzle(problem) ? { puzzlePicture: { problem, grade, solved } } : { boardPicture: problem };
}

const drawing = new Task<string>();

// The browser prints without waiting, so the sheet is drawn beforehand.
effect(() => {
  const now = shared.value;
  if (!now) return;
  untracked(() =>
    drawing.start(async (call) => {
      const svg = await call("save", pictureOf(now, false), "svg", {
        style: "default",
        title: now.title,
        axes: isPuzzle(now.problem) ? undefined : String(axesOf(now.problem)),
      });
      return `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(svg))}`;
    }),
  );
});

/** What the browser prints in place of the page. */
export function Sheet(): VNode | null {
  const source = drawing.result.value;
  return source ? <img class="sheet" src={source} alt="The puzzle, for printing" /> : null;
}

const saving = new Task<string>();

const [number, format, text] = [signal("12"), signal("pdf"), signal(kept("tab", "play.text") ?? "")];

shared.subscribe(() => saving.settle());
text.subscribe((typed) => keep("tab", "play.text", typed));

/** Why a text cannot be hidden on a board, if it cannot. */
async function obstacleTo(call: Call, board: Problem, text: string): Promise<Trouble | undefined> {
  const cryptotour = { board, text, seed: "0", solved: false };
  const trouble = await call("save", { cryptotour }, "text", { style: "default", title: "" }).then(
    () => undefined,
    asTrouble,
  );
  if (trouble && trouble.kind !== "input") throw trouble;
  return trouble;
}

/** The engine would suggest any size, and Play has only a few. */
async function checkFit(call: Call, board: Problem, text: string): Promise<void> {
  const [obstacle, sizes] = [await obstacleTo(call, board, text), [] as string[]];
  if (!obstacle) return;
  for (const side of SIDES) {
    if (!(await obstacleTo(call, await call("parse", `size(${side}). open.`), text))) sizes.push(`${side} × ${side}`);
  }
  const [least, most] = [Math.ceil(Math.min(...SIDES) ** 2 / 2), Math.max(...SIDES) ** 2];
  const help =
    sizes.length > 0 ? `it fits an open tour on ${listed(sizes)}` : `the boards here take ${least} to ${most} letters`;
  throw refusal(`${obstacle.message.split("\n")[0]}\n${help}`);
}

export function Worksheets({ puzzle }: { puzzle: Shared }): VNode {
  const [board, seed, look] = [boardOf(puzzle.problem), puzzle.seed ?? "0", { style: "default", title: puzzle.title }];
  const book = (paper: string) => (): void => {
    const book = {
      board,
      grade: puzzle.grade ?? "medium",
      seed,
      number: Number(number.value),
      walls: puzzle.problem.walls.length > 0,
    };
    if (/^\d{1,9}$/.test(number.value))
      saving.start((call) => download(call, "puzzles", { book }, ["PDF", paper, "pdf"], look));
    else saving.settle(undefined, refusal("the number of puzzles must be a whole number, from 1 to 1000"));
  };
  const hide = (solved: boolean) => (): void => {
    const [cryptotour, chosen] = [
      { board: withoutKind(board), text: text.value, seed, solved },
      STILLS.find(([, id]) => id === format.value),
    ];
    saving.start(async (call) => {
      await checkFit(call, cryptotour.board, cryptotour.text);
      return download(call, solved ? "cryptotour-answer" : "cryptotour", { cryptotour }, chosen as Format, look);
    });
  };
  return (
    <details class="card">
      <summary>Worksheets</summary>
      <p class="aside">A PDF of puzzles like this one, with the solutions at the back.</p>
      <div class="fields">
        <TextField
          type="number"
          label="Puzzles"
          value={number.value}
          onChange={(typed) => {
            number.value = typed;
          }}
        />
        <Button onClick={book("a4")}>A4</Button>
        <Button onClick={book("letter")}>Letter</Button>
      </div>
      <p class="aside">Or a text that is hidden along a tour, one letter to a square.</p>
      <div class="fields">
        <TextField
          label="Text"
          value={text.value}
          onChange={(typed) => {
            text.value = typed;
          }}
        />
        <Select
          label="Format"
          value={format.value}
          options={STILLS.map(([words, id]) => [id, words] as const)}
          onChange={(chosen) => {
            format.value = chosen;
          }}
        />
      </div>
      <div class="row">
        <Button onClick={hide(false)}>Hide it</Button>
        <Button onClick={hide(true)}>Answer sheet</Button>
      </div>
      <Outcome task={saving} doing="Making the sheets" label="Worksheets">
        {(name) => <p>Saved as {name}</p>}
      </Outcome>
    </details>
  );
}
