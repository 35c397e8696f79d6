import { useSignal } from "@preact/signals";
import type { TargetedEvent, VNode } from "preact";
import { go } from "../address";
import { refusal } from "../engine/trouble";
import type { Problem, Shape, Shared } from "../engine/types";
import { Button } from "../ui/buttons";
import { KindOfTour, type Options, Select, TextField } from "../ui/fields";
import { More } from "../ui/More";
import { Outcome } from "../ui/Outcome";
import { counted, listed } from "../words";
import { findBest } from "./best";
import { withOpen } from "./edits";
import { EXAMPLES } from "./examples";
import { cutting, openPicture, recut } from "./picture";
import { change, changeBy, changing, edit, history } from "./state";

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
  ["hex", "Hexagons"],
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

const SUMS: Options<string> = [
  ["", "Any"],
  ["semi_magic", "Semi-magic"],
  ["magic", "Magic"],
];

const CROSSINGS: Options<string> = [
  ["", "Any"],
  ["none", "Uncrossed"],
];

const TONES: Options<string> = [
  ["dark", "Dark cells"],
  ["light", "Light cells"],
];

function shapeOf({ rows, columns, layers, surface, isHexagonal, leapers, symmetry }: Problem): Shape {
  const piece = leapers.reduce((text, length, place) => `${text}${place % 2 ? "," : "+"}${length}`, "").slice(1);
  return { rows: rows / layers, columns, layers, surface: isHexagonal ? "hex" : surface, piece, symmetry };
}

/** Changes of shape that the engine has yet to make. A further one must not drop them. */
let pending: Partial<Shape> = {};

const FACTS = [
  ["given", 4, "given move"],
  ["givenEdges", 4, "given edge"],
  ["forbidden", 4, "forbidden move"],
  ["extra", 4, "extra move"],
  ["clues", 3, "clue"],
  ["waypoints", 3, "waypoint"],
  ["holes", 2, "hole"],
] as const;

function noteOnLosses(before: Problem, after: Problem): string | undefined {
  const lost = [
    ...FACTS.filter(([name]) => after[name].length < before[name].length).map(([name, width, noun]) =>
      counted((before[name].length - after[name].length) / width, noun),
    ),
    ...(["start", "end"] as const).filter((name) => before[name] && !after[name]).map((name) => `the ${name}`),
    ...(before.symmetry && (after.layers > 1 || after.isHexagonal) ? ["the symmetry"] : []),
    ...(before.sums && !after.sums ? ["the sums"] : []),
    ...(before.uncrossed && !after.uncrossed ? ["the rule against crossings"] : []),
  ];
  return lost.length > 0 ? `The new board has no place for ${listed(lost)}. Undo brings back the old one.` : undefined;
}

async function reshape(changes: Partial<Shape>): Promise<void> {
  const all = { ...pending, ...changes };
  pending = all;
  await changeBy(async (call, { problem: before, picture }) => {
    const problem = await call("reshape", before, { ...shapeOf(before), ...all });
    const isResized = problem.rows !== before.rows || problem.columns !== before.columns;
    return { problem, picture: isResized ? undefined : picture, note: noteOnLosses(before, problem) };
  });
  if (pending === all) pending = {};
}

async function showExample(name: string): Promise<void> {
  const [, facts, goal] = EXAMPLES.find(([title]) => title === name) ?? [];
  if (!facts) return;
  await changeBy(async (call) => ({
    problem: await call("parse", facts),
    title: name,
    seed: undefined,
    picture: undefined,
  }));
  if (goal && history.present.peek()?.title === name) findBest(goal);
}

/** The rules that only one rectangle can have. */
function RuleFields({ problem }: { problem: Problem }): VNode {
  return (
    <div class="fields">
      <Select
        label="Symmetry"
        value={problem.symmetry}
        options={SYMMETRIES}
        onChange={(symmetry) => reshape({ symmetry })}
      />
      <Select label="Sums" value={problem.sums} options={SUMS} onChange={(sums) => edit((now) => ({ ...now, sums }))} />
      {problem.surface === "plane" && (
        <Select
          label="Crossings"
          value={problem.uncrossed ? "none" : ""}
          options={CROSSINGS}
          onChange={(chosen) => edit((now) => ({ ...now, uncrossed: chosen === "none" }))}
        />
      )}
    </div>
  );
}

function Side({ label, name, shape }: { label: string; name: "rows" | "columns" | "layers"; shape: Shape }): VNode {
  const resize = (text: string): void => {
    const length = Number(text);
    if (Number.isInteger(length) && length >= 1) reshape({ [name]: Math.min(length, 2 ** 32 - 1) });
    else changing.settle(undefined, refusal(`the number of ${name} must be a whole number, and at least 1`));
  };
  return <TextField type="number" label={label} value={String(shape[name])} onChange={resize} />;
}

function ShapeFields({ problem }: { problem: Problem }): VNode {
  // “Other…” stays chosen only until the problem changes.
  const [shape, otherChosenFor] = [shapeOf(problem), useSignal<Problem>()];
  const isOther = otherChosenFor.value === problem || !PIECES.some(([leaps]) => leaps === shape.piece);
  const choosePiece = (piece: string): void => {
    otherChosenFor.value = piece === "other" ? problem : undefined;
    if (piece !== "other") reshape({ piece });
  };
  const chooseSurface = (surface: string): Promise<void> =>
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

function PictureFields(): VNode {
  const { across, threshold, invert } = cutting.value;
  const choose = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    for (const file of currentTarget.files ?? []) openPicture(file);
    currentTarget.value = "";
  };
  return (
    <>
      <div class="fields">
        <TextField
          type="number"
          label="Squares across a picture"
          value={across}
          onChange={(across) => recut({ across })}
        />
        <label class="button">
          Open a picture
          <input type="file" class="unseen" accept="image/png,image/jpeg" onChange={choose} />
        </label>
      </div>
      <div class="fields">
        <Select
          label="Squares of a picture"
          value={invert ? "light" : "dark"}
          options={TONES}
          onChange={(tone) => recut({ invert: tone === "light" })}
        />
        <TextField
          label="Threshold"
          value={threshold}
          placeholder="Its own"
          onChange={(threshold) => recut({ threshold })}
        />
      </div>
    </>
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
      {!problem.isGraph && <ShapeFields problem={problem} />}
      <KindOfTour open={problem.open} onChange={(open) => edit((now) => withOpen(now, open))} />
      <Outcome task={changing} doing="Changing the board" label="Settings">
        {(note) => note && <p class="warnings">{note}</p>}
      </Outcome>
      <More holdsChoice={problem.symmetry !== "" || problem.sums !== "" || problem.uncrossed}>
        {!problem.isGraph && problem.layers === 1 && !problem.isHexagonal && <RuleFields problem={problem} />}
        <div class="fields">
          <TextField label="Title" value={title} maxLength={150} onChange={(title) => change({ title })} />
          <TextField label="Seed" value={seed ?? ""} placeholder="None" onChange={chooseSeed} />
        </div>
        <PictureFields />
        <div class="row">
          <Button onClick={() => go("play", { problem, title })}>Play this board</Button>
          <Button onClick={() => go("learn", { problem, title })}>Watch searches on it</Button>
        </div>
      </More>
    </section>
  );
}
