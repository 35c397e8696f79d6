// The game in hand. It is a list of entries, so that undo, redo and a reload are all the same thing.

import { batch, computed, signal } from "@preact/signals";
import type { Call } from "../engine/pool";
import { Task } from "../engine/task";
import { refusal } from "../engine/trouble";
import type { Counsel, Problem, Shared, Trouble } from "../engine/types";
import { areaOf, cluesOf, holesOf, squareCount } from "../squares";
import { capitalised, sizeName } from "../words";
import { type Entry, findGame, type Kind, type SavedGame, savedGames, saveGame } from "./saved";

const MOST_SQUARES = 10_000;
const MOST_ATTEMPTS = 10;
/** One entry that is undone and replaced was a slip, and no attempt. */
const FEWEST_SET_ASIDE = 2;

export interface Game extends SavedGame {
  shared: Shared;
}

export const game = signal<Game | undefined>(undefined);
export const shared = computed((): Shared | undefined => game.value?.shared);
export const played = computed((): readonly Entry[] => game.value?.entries.slice(0, game.value.done) ?? []);

/** The last guess that has not been undone. */
export const guess = computed((): number | undefined =>
  game.value?.guesses.findLast((mark) => mark <= played.value.length),
);

/** A Zip is a puzzle, but is played as a tour is: by drawing a path from its start. */
export const isPuzzle = (problem: Problem): boolean =>
  problem.clues.length > 0 || (problem.kind === "zip" && problem.waypoints.length > 0);
export const isPath = (problem: Problem): boolean => problem.clues.length === 0;

/** The engine's word on the game as it stands. A way on is told only if a hint was asked for. */
export const counselling = new Task<{ counsel: Counsel; isHint: boolean }>();
/** A word on the last tap. */
export const remark = signal("");

/** The game in hand as the storage had it when this tab last looked. */
let seen: string | undefined;

function show(next: Game, words = ""): void {
  batch(() => {
    counselling.settle();
    remark.value = words;
    game.value = next;
  });
}

/** Takes over what another tab has done to this game, and tells whether there was anything. */
function catchUp(): boolean {
  const now = game.peek();
  const stored = now && findGame(({ link }) => link === now.link);
  if (!now || !stored || JSON.stringify(stored) === seen) return false;
  seen = JSON.stringify(stored);
  show({ ...now, ...stored }, "This game has gone on in another tab, and is shown as it stands there.");
  return true;
}

addEventListener("storage", catchUp);

export function takeUp(next: Game): void {
  show(next);
  saveGame(next);
  seen = JSON.stringify(savedGames.peek().find(({ link }) => link === next.link));
}

/** A move that was meant for an outdated position is not made. */
function update(changes: Partial<Game>): void {
  if (!catchUp()) takeUp({ ...(game.peek() as Game), ...changes });
}

/** When there are too many, the shortest goes. */
function setAside(entries: readonly Entry[], attempts: Game["attempts"]): Game["attempts"] {
  const all = [entries, ...attempts];
  const shortest = all.reduce((one, other) => (other.length <= one.length ? other : one));
  return all.length > MOST_ATTEMPTS ? all.filter((attempt) => attempt !== shortest) : all;
}

/** To enter again what was undone keeps the rest for redoing. To enter something else sets it aside. */
export function enter(square: number, number: number): void {
  const { entries, done, attempts, guesses } = game.peek() as Game;
  const isRedone = entries[done]?.[0] === square && entries[done]?.[1] === number;
  update({
    entries: isRedone ? entries : [...entries.slice(0, done), [square, number]],
    done: done + 1,
    guesses: isRedone ? guesses : guesses.filter((mark) => mark <= done),
    attempts: !isRedone && entries.length - done >= FEWEST_SET_ASIDE ? setAside(entries, attempts) : attempts,
  });
}

/** Goes back to an earlier attempt, and sets the present one aside. */
export function resume(attempt: readonly Entry[]): void {
  const { entries, attempts } = game.peek() as Game;
  const others = attempts.filter((other) => other !== attempt);
  update({ entries: attempt, done: attempt.length, guesses: [], attempts: setAside(entries, others) });
}

/** Undoes or redoes, until so many entries are done. */
export function rewind(done: number): void {
  const now = game.peek();
  if (now && done >= 0 && done <= now.entries.length && done !== now.done) update({ done });
}

/** What is entered from now on is a guess, and what follows from it. */
export function markGuess(): void {
  const { done, guesses } = game.peek() as Game;
  update({ guesses: [...guesses.filter((mark) => mark < done), done] });
}

/** Undoes all since the last guess, which is then no longer marked. */
export function dropGuess(): void {
  const [{ guesses }, last] = [game.peek() as Game, guess.peek()];
  if (last !== undefined) update({ done: last, guesses: guesses.filter((mark) => mark < last) });
}

export const undo = (): void => rewind((game.peek()?.done ?? 0) - 1);
export const redo = (): void => rewind((game.peek()?.done ?? 0) + 1);

/** The game of a problem, as far as it has been played in this browser. */
export async function gameOf(call: Call, shared: Shared, knownLink?: string): Promise<Game> {
  const { problem } = shared;
  if (areaOf(problem) > MOST_SQUARES) throw refusal("this board is too large to play on: the limit is 10,000 squares");
  const kind: Kind = isPuzzle(problem) ? "puzzle" : "tour";
  const link = knownLink ?? (await call("writeLink", shared)) ?? "";
  const saved = findGame((other) => other.link === link);
  const fits = ([square, number]: Entry): boolean =>
    holesOf(problem)[square] === 0 && !cluesOf(problem).has(square) && number <= squareCount(problem);
  // Only a refusal shows that the entries are damaged. After any other failure they must not be written over.
  const falseIfRefused = (trouble: Trouble): Promise<never> | false =>
    trouble.kind !== "input" && Promise.reject(trouble);
  const isWhole = async (entries: readonly Entry[]): Promise<boolean> => {
    const path = entries.map(([square]) => square);
    return entries.every(fits) && (!isPath(problem) || call("position", problem, path).then(Boolean, falseIfRefused));
  };
  const attempts: (readonly Entry[])[] = [];
  for (const attempt of saved?.attempts ?? []) if (await isWhole(attempt)) attempts.push(attempt);
  const { entries, done, guesses } =
    saved && (await isWhole(saved.entries)) ? saved : { entries: [], done: 0, guesses: [] };
  return { shared, link, kind, entries, done, attempts, guesses };
}

export async function gameOfLink(call: Call, link: string): Promise<Game> {
  return gameOf(call, await call("readLink", link), link);
}

export function nameOf({ problem, title, grade }: Shared): string {
  const kind = isPuzzle(problem)
    ? `${grade ?? "a"} ${capitalised(problem.kind) || "puzzle"}`
    : `${problem.open ? "an open" : "a closed"} tour`;
  return title || `${capitalised(kind)} on ${sizeName(problem)}`;
}
