// A picture as the shape of the board.

import { signal } from "@preact/signals";
import { refusal } from "../engine/trouble";
import { uploaded } from "../files/upload";
import { changeBy, history } from "./state";

export const across = signal("40");

export function openPicture(picture: File): void {
  const columns = Number(across.peek());
  changeBy(async (call, present) => {
    if (!Number.isInteger(columns) || columns < 1) {
      throw refusal("the squares across must be a whole number, and at least 1");
    }
    const bytes = await uploaded(picture);
    const problem = await call("readPicture", present.problem, picture.name, bytes, Math.min(columns, 2 ** 32 - 1));
    return { problem, picture };
  });
}

/** A board that came from a picture is cut anew. */
export function chooseAcross(text: string): void {
  const picture = history.present.peek()?.picture;
  across.value = text;
  if (picture) openPicture(picture);
}
