// The games that the browser keeps. `docs/playground.md` has the format.

import { keep, kept } from "../storage";

const VERSION = 1;
const MOST_GAMES = 30;

export type Kind = "tour" | "puzzle";

/** A square, and the number that was put on it; or 0, if it was cleared. */
export type Entry = readonly [number, number];

export interface SavedGame {
  link: string;
  kind: Kind;
  entries: readonly Entry[];
  /** The entries after so many have been undone. */
  done: number;
}

function isGame(game: Partial<SavedGame> | null): game is SavedGame {
  const isCount = (number: unknown): boolean => Number.isInteger(number) && (number as number) >= 0;
  const isEntry = (entry: unknown): boolean => Array.isArray(entry) && entry.length === 2 && entry.every(isCount);
  const { link, entries, done } = game ?? {};
  return (
    typeof link === "string" &&
    Array.isArray(entries) &&
    entries.every(isEntry) &&
    isCount(done) &&
    (done ?? 0) <= entries.length
  );
}

/** The latest first. Nothing if a later edition of the page has written them, since those must be left as they are. */
function savedGames(): SavedGame[] | undefined {
  try {
    const { version, games } = JSON.parse(kept("browser", "play") ?? "{}");
    return version > VERSION ? undefined : games.filter(isGame);
  } catch {
    return [];
  }
}

export function findGame(isWanted: (game: SavedGame) => boolean): SavedGame | undefined {
  return savedGames()?.find(isWanted);
}

export function saveGame({ link, kind, entries, done }: SavedGame): void {
  const others = savedGames()?.filter((other) => other.link !== link);
  if (!others) return;
  // A game that was only looked at gives way before one with moves in it.
  const played = others.filter((other, place) => other.entries.length > 0 || place < 4);
  const games = [{ link, kind, entries, done }, ...played].slice(0, MOST_GAMES);
  keep("browser", "play", JSON.stringify({ version: VERSION, games }));
}
