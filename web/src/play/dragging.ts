// Drawing a path with a finger.

import type { Stroke } from "../board/gestures";
import { asTrouble } from "../engine/trouble";
import { sentences } from "../words";
import { game, remark } from "./game";

let turns: Promise<void> = Promise.resolve();

/** Quick taps and drags wait for the engine's word on the ones before. */
export function inTurn(action: () => Promise<void>): void {
  const link = game.peek()?.link;
  turns = turns
    .then(() => (game.peek()?.link === link ? action() : undefined))
    .catch((thrown) => {
      remark.value = sentences(asTrouble(thrown).message.replace(/^step \d+ of the path, (\S+), /, "$1 "));
    });
}

/** Visits the first square, and each other that the finger comes to. */
export function dragging(first: number, visit: (square: number) => Promise<void>): Stroke {
  let last = first;
  inTurn(() => visit(first));
  return {
    keepsToCentres: true,
    extend(squares) {
      for (const square of squares) {
        if (square !== last) inTurn(() => visit(square));
        last = square;
      }
    },
    end: () => undefined,
    cancel: () => undefined,
  };
}
