import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { Slider } from "./fields";

const SPEEDS = [1, 2, 3, 5, 10, 20, 50, 100, 300, 1e3, 3e3, 1e4, 1e5, 1e6, 1e7];

/** In steps a second, up to the first speed that is at least `fastest`. */
export function Speed({ speed, fastest }: { speed: Signal<number>; fastest: number }): VNode {
  const most = Math.min(SPEEDS.length - 1, SPEEDS.filter((each) => each < fastest).length);
  return (
    <Slider
      label="Speed"
      value={SPEEDS.indexOf(speed.value)}
      most={most}
      text={`${speed.value.toLocaleString("en", { notation: "compact" })} a second`}
      onChange={(place) => {
        speed.value = SPEEDS[place] as number;
      }}
    />
  );
}

/** The seconds to the next frame; or a short time, if the page was hidden meanwhile. */
export async function nextFrame(since: number): Promise<number> {
  await new Promise(requestAnimationFrame);
  return Math.min(0.25, (performance.now() - since) / 1000);
}
