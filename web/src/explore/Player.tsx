// The tour, move by move.

import { batch, computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import { movesIn } from "../board/scene";
import type { Route } from "../engine/types";
import { IconButton } from "../ui/buttons";
import { Slider } from "../ui/fields";
import { nextFrame, Speed } from "../ui/speed";
import { grouped } from "../words";
import { best } from "./best";
import { solving } from "./state";

/** The moves that are shown; or none, for the whole tour without the piece. */
export const made = signal<number | undefined>(undefined);
const speed = signal(3);
/** Whatever stands for the present run, so that an earlier one ends. */
const playing = signal<symbol | undefined>(undefined);

export function pauseAt(moves: number | undefined): void {
  batch(() => {
    playing.value = undefined;
    made.value = moves;
  });
}

for (const shown of [solving.result, computed(() => best.value?.route)]) shown.subscribe(() => pauseAt(undefined));

async function run(total: number): Promise<void> {
  const token = Symbol();
  playing.value = token;
  made.value = (made.value ?? total) % total;
  for (;;) {
    const seconds = await nextFrame(performance.now());
    if (playing.value !== token) return;
    made.value += seconds * speed.value;
    if (made.value >= total) return pauseAt(undefined);
  }
}

export function Player({ route }: { route: Route }): VNode | null {
  const total = movesIn(route);
  const moves = Math.floor(made.value ?? total);
  if (total === 0) return null;
  return (
    <div class="player">
      {playing.value ? (
        <IconButton icon="pause" label="Pause" onClick={() => pauseAt(moves)} />
      ) : (
        <IconButton icon="play" label="Play the tour" onClick={() => run(total)} />
      )}
      <div>
        <Slider
          label="Move"
          value={moves}
          most={total}
          text={total < 1000 ? `${moves} of ${total}` : grouped(moves)}
          onChange={(chosen) => pauseAt(chosen < total ? chosen : undefined)}
        />
        <Speed speed={speed} fastest={Math.max(50, total / 5)} />
      </div>
    </div>
  );
}
