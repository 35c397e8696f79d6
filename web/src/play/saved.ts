// The games that the browser keeps. `docs/playground.md` has the format.

import { signal } from "@preact/signals";
import { keep, kept } from "../storage";

const VERSION = 2;
export const MOST_GAMES = 30;
/** Games that were only looked at. They never push out one with moves in it. */
const MOST_UNTOUCHED = 5;

export type Kind = "tour" | "puzzle";

/** A square, and the number that was put on it; or 0, if it was cleared. */
export type Entry = readonly [number, number];

export interface SavedGame {
  link: string;
  kind: Kind;
  entries: readonly Entry[];
  /** The entries after so many have been undone. */
  done: number;
  /** Earlier lists of entries, which were undone and then left for another way. The latest is first. */
  attempts: readonly (readonly Entry[])[];
  /** How many entries were done at each guess that is marked, in order. */
  guesses: readonly number[];
}

function isGame(game: Partial<SavedGame> | null): game is SavedGame {
  const isCount = (number: unknown): boolean => Number.isInteger(number) && (number as number) >= 0;
  const isEntry = (entry: unknown): boolean => Array.isArray(entry) && entry.length === 2 && entry.every(isCount);
  const areEntries = (entries: unknown): boolean => Array.isArray(entries) && entries.every(isEntry);
  const { link, entries, done, attempts, guesses } = game ?? {};
  return (
    typeof link === "string" &&
    areEntries(entries) &&
    isCount(done) &&
    (done ?? 0) <= (entries?.length ?? 0) &&
    Array.isArray(attempts) &&
    attempts.every(areEntries) &&
    Array.isArray(guesses) &&
    guesses.every(isCount)
  );
}

/** Nothing if a later edition of the page has written them, since those must be left as they are. */
function read(): SavedGame[] | undefined {
  try {
    const { version, games } = JSON.parse(kept("browser", "play") ?? "{}");
    // Version 1 had no attempts and no guesses.
    return version > VERSION
      ? undefined
      : games.map((game: object) => ({ attempts: [], guesses: [], ...game })).filter(isGame);
  } catch {
    return [];
  }
}

/** The latest first. It follows what other tabs write. */
export const savedGames = signal<readonly SavedGame[]>([]);

function refresh(): void {
  savedGames.value = read() ?? [];
}

refresh();
addEventListener("storage", refresh);

/** Reads the storage itself, as the news from another tab may be on its way. */
export function findGame(isWanted: (game: SavedGame) => boolean): SavedGame | undefined {
  return read()?.find(isWanted);
}

export function saveGame({ link, kind, entries, done, attempts, guesses }: SavedGame): void {
  const others = read()?.filter((other) => other.link !== link);
  const room = { played: MOST_GAMES, untouched: MOST_UNTOUCHED };
  const games = [{ link, kind, entries, done, attempts, guesses }, ...(others ?? [])].filter(
    (game) => room[game.entries.length > 0 ? "played" : "untouched"]-- > 0,
  );
  keep("browser", "play", others && JSON.stringify({ version: VERSION, games }));
  refresh();
}
