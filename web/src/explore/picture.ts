// A picture as the shape of the board.

import { signal } from "@preact/signals";
import { refusal } from "../engine/trouble";
import type { Cut } from "../engine/types";
import { uploaded } from "../files/upload";
import { changeBy, history } from "./state";

/** As they are typed. */
export const cutting = signal({ across: "40", threshold: "", invert: false });

export function cutOf(picture: File | undefined): Cut {
  const { across, threshold, invert } = cutting.peek();
  return { name: picture?.name ?? "", across: Math.min(Number(across), 2 ** 32 - 1) >>> 0, threshold, invert };
}

export function openPicture(picture: File): void {
  const columns = Number(cutting.peek().across);
  changeBy(async (call, present) => {
    if (!Number.isInteger(columns) || columns < 1) {
      throw refusal("the squares across must be a whole number, and at least 1");
    }
    return { problem: await call("readPicture", present.problem, await uploaded(picture), cutOf(picture)), picture };
  });
}

/** A board that came from a picture is cut anew. */
export function recut(changes: Partial<typeof cutting.value>): void {
  const picture = history.present.peek()?.picture;
  cutting.value = { ...cutting.peek(), ...changes };
  if (picture) openPicture(picture);
}
