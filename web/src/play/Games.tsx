// The games that the browser keeps, and the earlier attempts at the one in hand.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { ask } from "../engine/pool";
import { Select } from "../ui/fields";
import { counted } from "../words";
import { type Game, gameOfLink, nameOf, resume } from "./game";
import { begin } from "./NewGame";
import { MOST_GAMES, type SavedGame, savedGames } from "./saved";

/** By link. A name takes a reading of the link, so each is worked out once. */
const names = signal<ReadonlyMap<string, string>>(new Map());

async function findNames(games: readonly SavedGame[]): Promise<void> {
  for (const { link } of games) {
    if (names.peek().has(link)) continue;
    const name = await ask("readLink", link).then(nameOf, () => "A game that cannot be opened");
    names.value = new Map(names.peek()).set(link, name);
  }
}

export function Games({ game }: { game: Game }): VNode | null {
  const games = savedGames.value;
  useEffect(() => void findNames(games), [games.map(({ link }) => link).join()]);
  if (games.every(({ link }) => link === game.link)) return null;
  const open = (link: string): void => begin((call) => gameOfLink(call, link));
  return (
    <section class="card" aria-label="Your games">
      <h2>Your games</h2>
      <ul class="findings games">
        {games.map(({ link, done }) => (
          <li key={link}>
            <button type="button" aria-pressed={link === game.link} onClick={() => open(link)}>
              {names.value.get(link) ?? "…"} <span class="aside">{done > 0 ? counted(done, "move") : "not begun"}</span>
            </button>
          </li>
        ))}
      </ul>
      <p class="aside">This browser keeps the last {MOST_GAMES} that you have moved in.</p>
    </section>
  );
}

export function Attempts({ game: { attempts } }: { game: Game }): VNode | null {
  if (attempts.length === 0) return null;
  const options = attempts.map((attempt, place) => [String(place), counted(attempt.length, "move")] as const);
  return (
    <Select
      label="Earlier attempts"
      value=""
      options={[["", "Go back to one…"], ...options]}
      onChange={(place) => resume(attempts[Number(place)] ?? [])}
    />
  );
}
