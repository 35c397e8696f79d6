// Puzzles on paper.

import { effect, untracked, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Task } from "../engine/task";
import { refusal } from "../engine/trouble";
import type { Shared, Subject } from "../engine/types";
import { download } from "../files/download";
import type { Format } from "../files/offers";
import { Button } from "../ui/buttons";
import { TextField } from "../ui/fields";
import { Outcome } from "../ui/Outcome";
import { shared } from "./game";
import { boardOf, randomSeed } from "./NewGame";

export function pictureOf({ problem, grade }: Shared, solved: boolean): Subject {
  return grade && problem.clues.length > 0 ? { puzzlePicture: { problem, grade, solved } } : { boardPicture: problem };
}

const drawing = new Task<string>();

// The browser prints without waiting, so the sheet is drawn beforehand.
effect(() => {
  const now = shared.value;
  if (!now) return;
  untracked(() =>
    drawing.start(async (call) => {
      const svg = await call("save", pictureOf(now, false), "svg", { style: "default", title: now.title });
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

export function Worksheets({ puzzle }: { puzzle: Shared }): VNode {
  const [number, text, board] = [useSignal("12"), useSignal(""), boardOf(puzzle.problem)];
  const save = (name: string, subject: Subject, format: Format): void => {
    saving.start((call) => download(call, name, subject, format, { style: "default", title: puzzle.title }));
  };
  const book = (paper: string) => (): void => {
    const book = { board, grade: puzzle.grade ?? "medium", seed: puzzle.seed ?? "0", number: Number(number.value) };
    if (/^\d{1,9}$/.test(number.value)) save("puzzles", { book }, ["PDF", paper, "pdf"]);
    else saving.settle(undefined, refusal("the number of puzzles must be a whole number, from 1 to 1000"));
  };
  const cryptotour = (): void =>
    save("cryptotour", { cryptotour: { board, text: text.value, seed: randomSeed() } }, ["SVG", "svg", "svg"]);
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
        <Button onClick={cryptotour}>Hide it</Button>
      </div>
      <Outcome task={saving} doing="Making the sheets" label="Worksheets">
        {(name) => <p>Saved as {name}</p>}
      </Outcome>
    </details>
  );
}
