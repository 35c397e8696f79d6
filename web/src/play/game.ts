// The game in hand. It is a list of entries, so that undo, redo and a reload are all the same thing.

import { batch, computed, signal } from "@preact/signals";
import type { Call } from "../engine/pool";
import { Task } from "../engine/task";
import { refusal } from "../engine/trouble";
import type { Counsel, Shared, Trouble } from "../engine/types";
import { areaOf, cluesOf, holesOf, squareCount } from "../squares";
import { type Entry, findGame, type Kind, type SavedGame, saveGame } from "./saved";

const MOST_SQUARES = 10_000;

export interface Game extends SavedGame {
  shared: Shared;
}

export const game = signal<Game | undefined>(undefined);
export const shared = computed((): Shared | undefined => game.value?.shared);
export const played = computed((): readonly Entry[] => game.value?.entries.slice(0, game.value.done) ?? []);

/** The engine's word on the game as it stands. A way on is told only if a hint was asked for. */
export const counselling = new Task<{ counsel: Counsel; isHint: boolean }>();
/** A word on the last tap. */
export const remark = signal("");

export function update(changes: Partial<Game>): void {
  const next = { ...(game.peek() as Game), ...changes };
  batch(() => {
    counselling.settle();
    remark.value = "";
    game.value = next;
  });
  saveGame(next);
}

/** To enter again what was undone keeps the rest for redoing. */
export function enter(square: number, number: number): void {
  const { entries, done } = game.peek() as Game;
  const isRedone = entries[done]?.[0] === square && entries[done]?.[1] === number;
  update({ entries: isRedone ? entries : [...entries.slice(0, done), [square, number]], done: done + 1 });
}

/** Undoes or redoes, until so many entries are done. */
export function rewind(done: number): void {
  const now = game.peek();
  if (now && done >= 0 && done <= now.entries.length && done !== now.done) update({ done });
}

export const undo = (): void => rewind((game.peek()?.done ?? 0) - 1);
export const redo = (): void => rewind((game.peek()?.done ?? 0) + 1);

/** The game of a problem, as far as it has been played in this browser. */
export async function gameOf(call: Call, shared: Shared, knownLink?: string): Promise<Game> {
  const { problem } = shared;
  if (areaOf(problem) > MOST_SQUARES) throw refusal("this board is too large to play on: the limit is 10,000 squares");
  const kind: Kind = problem.clues.length > 0 ? "puzzle" : "tour";
  const link = knownLink ?? (await call("writeLink", shared)) ?? "";
  const saved = findGame((other) => other.link === link);
  const fits = ([square, number]: Entry): boolean =>
    holesOf(problem)[square] === 0 && !cluesOf(problem).has(square) && number <= squareCount(problem);
  let isWhole = saved?.entries.every(fits);
  if (saved && isWhole && kind === "tour") {
    const path = saved.entries.map(([square]) => square);
    // Only a refusal shows that the game is damaged. After any other failure it must not be written over.
    const falseIfRefused = (trouble: Trouble): Promise<never> | false =>
      trouble.kind !== "input" && Promise.reject(trouble);
    isWhole = await call("position", problem, path).then(Boolean, falseIfRefused);
  }
  return {
    shared,
    link,
    kind,
    entries: saved && isWhole ? saved.entries : [],
    done: saved && isWhole ? saved.done : 0,
  };
}
