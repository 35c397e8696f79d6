import type { ReadonlySignal } from "@preact/signals";
import type { Actions } from "../board/gestures";
import type { Scene } from "../board/scene";
import type { Problem } from "../engine/types";

/** What differs between a tour by hand and a puzzle. */
export interface Mode {
  /** Asks the engine whether the game can be finished. */
  consult(isHint: boolean): void;
  /** Does what a hint says. */
  follow(square: number, step: number): void;
  actions: Actions;
  /** The squares that have their number. */
  filled: ReadonlySignal<number>;
  advice: ReadonlySignal<string>;
  scene(problem: Problem): Scene;
  /** The problem with the player's entries as facts. */
  soFar(problem: Problem): Problem;
}
