// What a tap, a drag or a key does on the board.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Actions, Stroke } from "../board/gestures";
import { Task } from "../engine/task";
import type { Numbers, Problem } from "../engine/types";
import { cluesOf } from "../squares";
import type { Options } from "../ui/fields";
import type { Writing } from "../ui/NumberEntry";
import {
  erased,
  withEdgeChanged,
  withEndToggled,
  withHolesPainted,
  withMoveToggled,
  withoutKind,
  withWaypointToggled,
} from "./edits";
import { change, draft, edit, history, problem } from "./state";

export type Tool = "hole" | "move" | "edge" | "start" | "end" | "waypoint" | "clue" | "erase" | "pan";

export const TOOLS: Options<Tool> = [
  ["hole", "Holes", "hole"],
  ["move", "Moves", "move"],
  ["edge", "Edges", "edge"],
  ["start", "Start", "start"],
  ["end", "End", "end"],
  ["waypoint", "Waypoints", "waypoint"],
  ["clue", "Clues", "clue"],
  ["erase", "Erase", "erase"],
  ["pan", "Pan", "pan"],
];

export const ADVICE: Record<Tool, string> = {
  hole: "Tap or paint squares to take them off the board, or to put them back.",
  move: "Drag from one square to another, or tap both, for a move that the tour must make.",
  edge: "Join two squares for a move that must be made either way, again to forbid it, and once more to free it.",
  waypoint: "Tap squares in the order in which the tour must visit them.",
  start: "Tap the square where the tour begins.",
  end: "Tap the square where the tour ends. That makes it an open tour.",
  clue: "Tap a square, and say at which step the tour must be there.",
  erase: "Tap or paint squares to clear them.",
  pan: "Drag to move the board. Zoom with the wheel, or with two fingers.",
};

export const tool = signal<Tool>("hole");
/** The first square of a given move, the square that it is being dragged to, and where the piece may go. */
export const origin = signal<number | undefined>(undefined);
export const aim = signal<number | undefined>(undefined);
export const reaching = new Task<Numbers>();
export const writing = signal<Writing | undefined>(undefined);

function putDown(): void {
  batch(() => {
    origin.value = aim.value = writing.value = undefined;
    reaching.settle();
  });
}

tool.subscribe(putDown);
computed(() => history.present.value?.problem).subscribe(putDown);

effect(() => {
  const [from, now] = [origin.value, problem.peek()];
  if (from !== undefined && now) reaching.start((call) => call("targets", now, from));
});

function finishMove(to: number | undefined): void {
  const from = origin.value;
  putDown();
  const changed = tool.value === "edge" ? withEdgeChanged : withMoveToggled;
  if (from !== undefined && to !== undefined && from !== to) edit((now) => changed(now, from, to));
}

function dragMove(first: number): Stroke {
  origin.value = first;
  return {
    extend: (squares) => {
      aim.value = squares.at(-1);
    },
    end: () => (aim.value === first ? undefined : finishMove(aim.value)),
    cancel: putDown,
  };
}

function paint(first: number, painted: (problem: Problem, squares: ReadonlySet<number>) => Problem): Stroke {
  const [before, passed] = [withoutKind(history.present.peek()?.problem as Problem), new Set([first])];
  draft.value = painted(before, passed);
  return {
    extend(squares) {
      const known = passed.size;
      for (const square of squares) passed.add(square);
      if (passed.size > known) draft.value = painted(before, passed);
    },
    end: () => change({ problem: draft.value ?? before }),
    cancel: () => change({}),
  };
}

const PAINTS = { hole: withHolesPainted, erase: erased };

export const actions: Actions = {
  tap(square) {
    const chosen = tool.value;
    if (chosen === "hole" || chosen === "erase") edit((now) => PAINTS[chosen](now, new Set([square])));
    else if (chosen === "start" || chosen === "end") edit((now) => withEndToggled(now, chosen, square));
    else if (chosen === "clue")
      writing.value = { square, text: String(cluesOf(problem.value as Problem).get(square) ?? "") };
    else if (chosen === "waypoint") edit((now) => withWaypointToggled(now, square));
    else if (chosen === "pan") return;
    else if (origin.value === undefined) origin.value = square;
    else finishMove(square);
  },
  stroke(first) {
    const chosen = tool.value;
    if (chosen === "move" || chosen === "edge") return dragMove(first);
    return chosen === "hole" || chosen === "erase" ? paint(first, PAINTS[chosen]) : undefined;
  },
  key(square, key) {
    if (key === "Escape") putDown();
    else if (key === "Delete" || key === "Backspace") edit((now) => erased(now, new Set([square])));
    else if (/^[1-9]$/.test(key)) writing.value = { square, text: key, isTyped: true };
    else return false;
    return true;
  },
};
