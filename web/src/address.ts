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

/** The state of an entry of the browser's history that the page has written, and not one of a link that was followed. */
const OWN_ENTRY = "knighttour";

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
    const recalled = begun.has(name) || name === "play" ? undefined : part.recall();
    if (wanted !== undefined && recalled !== undefined && recalled !== wanted) {
      // What was there before a reload becomes the step that Undo goes back to.
      await part.open?.(call, await call("readLink", recalled), recalled);
      begun.add(name);
    }
    await part.open?.(call, shared, link);
    begun.add(name);
    opening.settle(undefined, complaint);
  });
  const trouble = opening.trouble.peek();
  if (!trouble || opening.isBusy.peek() || begun.has(name) || wanted === undefined || shown.peek() !== name) return;
  const recalled = part.recall();
  await open(name, recalled === wanted ? undefined : recalled, complaint ?? trouble);
}

async function show(name: PartName, wanted?: Shared | string, complaint?: Trouble): Promise<void> {
  if (name !== shown.peek()) parts[shown.peek()].leave?.();
  shown.value = name;
  if (wanted === undefined && begun.has(name)) opening.settle(undefined, complaint);
  else await open(name, wanted ?? parts[name].recall(), complaint);
}

/** Shows a part, with this problem or else as it was. The browser's Back returns to the part before. */
export function go(name: PartName, wanted?: Shared): Promise<void> {
  if (name !== shown.peek()) history.pushState(OWN_ENTRY, "", `#${name}`);
  return show(name, wanted);
}

/** An address that the page wrote itself lags behind the edits, so the part is then shown as it was left. */
function follow(isOwn: boolean): void {
  const [, word = "", link] = /^#?([^/]*)(?:\/(.*))?$/s.exec(location.hash) ?? [];
  const name = (word || "explore") as PartName;
  if (!Object.hasOwn(parts, name)) show("explore", undefined, refusal("this link cannot be opened: it is damaged"));
  else if (isOwn && begun.has(name)) show(name, name === shown.peek() ? link : undefined);
  else if (isOwn && name !== "play") show(name, parts[name].recall() ?? link);
  else show(name, link);
}

export function followAddress(all: Record<PartName, Part>): void {
  parts = all;
  follow(history.state === OWN_ENTRY);
  addEventListener("popstate", ({ state }) => follow(state === OWN_ENTRY));
  let last = -MS_BETWEEN_ADDRESSES;
  effect(() => {
    const address = addressOf(shown.value);
    if (address === undefined || opening.isBusy.value) return undefined;
    const write = (): void => {
      last = performance.now();
      history.replaceState(OWN_ENTRY, "", address);
    };
    const wait = last + MS_BETWEEN_ADDRESSES - performance.now();
    const timer = setTimeout(write, wait);
    return () => clearTimeout(timer);
  });
}
