// The address names the part and holds its problem, as #explore/1/…

import { effect, signal } from "@preact/signals";
import { engineIsLoaded } from "./engine/pool";
import { Task } from "./engine/task";
import { refusal } from "./engine/trouble";
import type { Shared, Trouble } from "./engine/types";
import type { Part, PartName } from "./part";

/** Chromium takes addresses of 2 MB. */
const LONGEST_LINK = 1_000_000;
/** Safari allows 100 changes of the address in 30 seconds. */
const MS_BETWEEN_ADDRESSES = 350;

export const shown = signal<PartName>("explore");
export const opening = new Task<void>();

let parts: Record<PartName, Part>;
const begun = new Set<PartName>();

export function addressOf(name: PartName): string | undefined {
  const link = parts[name].link.value;
  if (link === undefined) return undefined;
  return link && link.length <= LONGEST_LINK ? `#${name}/${link}` : `#${name}`;
}

/** A part that cannot show what was asked for says why, and shows what it would have shown otherwise. */
async function open(name: PartName, wanted?: Shared | string, complaint?: Trouble): Promise<void> {
  const part = parts[name];
  await engineIsLoaded;
  await opening.start(async (call) => {
    const [shared, link] = typeof wanted === "string" ? [await call("readLink", wanted), wanted] : [wanted, undefined];
    await part.open?.(call, shared, link);
    begun.add(name);
    opening.settle(undefined, complaint);
  });
  const trouble = opening.trouble.peek();
  if (!trouble || opening.isBusy.peek() || begun.has(name) || wanted === undefined || shown.peek() !== name) return;
  const recalled = part.recall();
  await open(name, recalled === wanted ? undefined : recalled, complaint ?? trouble);
}

/** Shows a part, with this problem or else as it was. */
export function go(name: PartName, wanted?: Shared | string, complaint?: Trouble): void {
  if (name !== shown.peek()) parts[shown.peek()].leave?.();
  shown.value = name;
  if (wanted === undefined && begun.has(name)) opening.settle(undefined, complaint);
  else open(name, wanted ?? parts[name].recall(), complaint);
}

function follow(address: string, isReload: boolean): void {
  const [, name = "", link] = /^#?([^/]*)(?:\/(.*))?$/s.exec(new URL(address).hash) ?? [];
  if (name === "") go("explore");
  else if (!Object.hasOwn(parts, name)) go("explore", undefined, refusal("this link cannot be opened: it is damaged"));
  // The address lags a little behind the edits, and what the tab has kept does not.
  else if (isReload && name !== "play") go(name as PartName, parts[name as PartName].recall() ?? link);
  else go(name as PartName, link);
}

export function followAddress(all: Record<PartName, Part>): void {
  parts = all;
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  follow(location.href, arrival?.type === "reload");
  addEventListener("hashchange", ({ newURL }) => follow(newURL, false));
  let last = -MS_BETWEEN_ADDRESSES;
  effect(() => {
    const address = addressOf(shown.value);
    if (address === undefined || opening.isBusy.value) return undefined;
    const write = (): void => {
      last = performance.now();
      history.replaceState(null, "", address);
    };
    const wait = last + MS_BETWEEN_ADDRESSES - performance.now();
    const timer = setTimeout(write, wait);
    return () => clearTimeout(timer);
  });
}
