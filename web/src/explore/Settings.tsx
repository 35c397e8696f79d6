import { useSignal } from "@preact/signals";
import type { TargetedEvent, VNode } from "preact";
import { go } from "../address";
import type { Call } from "../engine/pool";
import { refusal } from "../engine/trouble";
import type { Problem, Shape, Shared } from "../engine/types";
import { uploaded } from "../files/upload";
import { Button } from "../ui/buttons";
import { KindOfTour, type Options, Select, TextField } from "../ui/fields";
import { Outcome } from "../ui/Outcome";
import { withOpen } from "./edits";
import { EXAMPLES } from "./examples";
import { change, changing, edit, history } from "./state";

const PIECES: Options<string> = [
  ["1,2", "Knight"],
  ["1,3", "Camel"],
  ["2,3", "Zebra"],
  ["1,4", "Giraffe"],
  ["3,4", "Antelope"],
  ["0,1+1,1", "King"],
  ["0,1", "Wazir"],
  ["0,5+3,4", "Fiveleaper"],
];

const SURFACES: Options<string> = [
  ["plane", "Flat"],
  ["cylinder", "Cylinder"],
  ["torus", "Torus"],
  ["moebius", "Möbius band"],
  ["klein", "Klein bottle"],
  ["box", "Box"],
];

const SYMMETRIES: Options<string> = [
  ["", "None"],
  ["half", "Half turn"],
  ["quarter", "Quarter turn"],
  ["left-right", "Left to right"],
  ["top-bottom", "Top to bottom"],
  ["diagonal", "Diagonal"],
  ["antidiagonal", "Antidiagonal"],
];

function shapeOf({ rows, columns, layers, surface, leapers, symmetry }: Problem): Shape {
  const piece = leapers.reduce((text, length, place) => `${text}${place % 2 ? "," : "+"}${length}`, "").slice(1);
  return { rows: rows / layers, columns, layers, surface, piece, symmetry };
}

/** Changes of shape that the engine has yet to make. A further one must not drop them. */
let pending: Partial<Shape> = {};

async function changeBy(work: (call: Call, present: Shared) => Promise<Partial<Shared>>): Promise<void> {
  const attempt = async (call: Call): Promise<void> => {
    const before = history.present.peek() as Shared;
    const changes = await work(call, before);
    // An edit that was made meanwhile must not be lost.
    return history.present.peek() === before ? change(changes) : attempt(call);
  };
  await changing.start(attempt);
  if (!changing.isBusy.peek()) pending = {};
}

function reshape(changes: Partial<Shape>): void {
  const all = { ...pending, ...changes };
  pending = all;
  changeBy(async (call, present) => {
    const problem = await call("reshape", present.problem, { ...shapeOf(present.problem), ...all });
    return { problem };
  });
}

function showExample(name: string): void {
  const facts = EXAMPLES.find(([title]) => title === name)?.[1];
  if (facts) changeBy(async (call) => ({ problem: await call("parse", facts), title: name, seed: undefined }));
}

function Side({ label, name, shape }: { label: string; name: "rows" | "columns" | "layers"; shape: Shape }): VNode {
  const resize = (text: string): void => {
    const length = Number(text);
    if (Number.isInteger(length) && length >= 1) reshape({ [name]: Math.min(length, 2 ** 32 - 1) });
    else changing.settle(undefined, refusal(`the number of ${name} must be a whole number, and at least 1`));
  };
  return <TextField type="number" label={label} value={String(shape[name])} onChange={resize} />;
}

function ShapeFields({ shape }: { shape: Shape }): VNode {
  const wantsOther = useSignal(false);
  const isOther = wantsOther.value || !PIECES.some(([leaps]) => leaps === shape.piece);
  const choosePiece = (piece: string): void => {
    wantsOther.value = piece === "other";
    if (piece !== "other") reshape({ piece });
  };
  const chooseSurface = (surface: string): void =>
    reshape(surface === "box" ? { surface: "plane", layers: 2 } : { surface, layers: 1 });
  return (
    <>
      <div class="fields">
        <Side label="Rows" name="rows" shape={shape} />
        <Side label="Columns" name="columns" shape={shape} />
        {shape.layers > 1 && <Side label="Layers" name="layers" shape={shape} />}
      </div>
      <div class="fields">
        <Select
          label="Piece"
          value={isOther ? "other" : shape.piece}
          options={[...PIECES, ["other", "Other…"]]}
          onChange={choosePiece}
        />
        <Select
          label="Surface"
          value={shape.layers > 1 ? "box" : shape.surface}
          options={SURFACES}
          onChange={chooseSurface}
        />
      </div>
      {isOther && (
        <TextField label="Leaps, as in 1,2+0,3" value={shape.piece} onChange={(piece) => reshape({ piece })} />
      )}
    </>
  );
}

/** A picture is kept, so that it can be cut into other numbers of squares. */
function PictureFields(): VNode {
  const [across, picture] = [useSignal("40"), useSignal<File>()];
  const read = (): void => {
    const [file, columns] = [picture.value, Number(across.value)];
    if (!file) return;
    changeBy(async (call, present) => {
      if (!Number.isInteger(columns) || columns < 1)
        throw refusal("the squares across must be a whole number, and at least 1");
      const problem = await call(
        "readPicture",
        present.problem,
        file.name,
        await uploaded(file),
        Math.min(columns, 2 ** 32 - 1),
      );
      return { problem, title: "" };
    });
  };
  const choose = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    picture.value = currentTarget.files?.[0] ?? picture.value;
    currentTarget.value = "";
    read();
  };
  const resize = (text: string): void => {
    across.value = text;
    read();
  };
  return (
    <div class="fields">
      <TextField type="number" label="Squares across a picture" value={across.value} onChange={resize} />
      <label class="button">
        Open a PNG
        <input type="file" class="unseen" accept="image/png" onChange={choose} />
      </label>
    </div>
  );
}

function chooseSeed(text: string): void {
  const seed = text.trim();
  if (seed === "") change({ seed: undefined });
  else if (/^\d+$/.test(seed) && BigInt(seed) < 2n ** 64n) change({ seed });
  else changing.settle(undefined, refusal("the seed must be a whole number of at most 64 bits"));
}

export function Settings({ present }: { present: Shared }): VNode {
  const { problem, title, seed } = present;
  const examples = EXAMPLES.map(([name]) => [name, name] as const);
  return (
    // Being drawn anew after a refusal also puts the controls back as the problem has them.
    <section class={changing.trouble.value ? "card troubled" : "card"} aria-label="The board">
      <Select
        label="Examples"
        value={examples.some(([name]) => name === title) ? title : ""}
        options={[["", "Choose one…"], ...examples]}
        onChange={showExample}
      />
      {!problem.isGraph && <ShapeFields shape={shapeOf(problem)} />}
      <KindOfTour open={problem.open} onChange={(open) => edit((now) => withOpen(now, open))} />
      <Outcome task={changing} doing="Changing the board" label="Settings" />
      <details {...(problem.symmetry ? { open: true } : {})}>
        <summary>More</summary>
        {!problem.isGraph && problem.layers === 1 && (
          <Select
            label="Symmetry"
            value={problem.symmetry}
            options={SYMMETRIES}
            onChange={(symmetry) => reshape({ symmetry })}
          />
        )}
        <div class="fields">
          <TextField label="Title" value={title} maxLength={150} onChange={(title) => change({ title })} />
          <TextField label="Seed" value={seed ?? ""} placeholder="None" onChange={chooseSeed} />
        </div>
        <PictureFields />
        <div class="row">
          <Button onClick={() => go("play", { problem, title })}>Play this board</Button>
          <Button onClick={() => go("learn", { problem, title })}>Watch searches on it</Button>
        </div>
      </details>
    </section>
  );
}
