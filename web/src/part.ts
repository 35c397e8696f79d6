import { computed, effect, type ReadonlySignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Call } from "./engine/pool";
import { Task } from "./engine/task";
import type { Shared } from "./engine/types";
import type { Offer } from "./files/offers";
import { keep, kept } from "./storage";

export type PartName = "explore" | "play" | "learn" | "check";

/** One of the four parts of the page. */
export interface Part {
  View(): VNode;
  /** What it shows, for the address. It is empty if that is too large for a link, and undefined until it is known. */
  link: ReadonlySignal<string | undefined>;
  title: ReadonlySignal<string>;
  /** The link of what it showed before a reload. */
  recall(): string | undefined;
  /** Shows a problem, or its own first one. Work for the engine goes through `call`, so that it can be stopped. */
  open?(call: Call, shared?: Shared, link?: string): Promise<void>;
  offers(): Offer[];
  undo(): void;
  redo(): void;
  /** Called as another part is shown. */
  leave?(): void;
}

/** The link of a larger problem waits for a pause in the editing, and does not compete with the answer. */
const MOST_NUMBERS_LINKED_AT_ONCE = 1000;
const MS_OF_A_PAUSE = 250;

/** A link's bound cannot be checked, so the tab keeps the one that it has proved beside its own link. */
export function withKeptBound(name: PartName, shared: Shared, link: string | undefined): Shared {
  const bound = link === kept("tab", name) && kept("tab", `${name}.bound`);
  return shared.best && bound ? { ...shared, best: { ...shared.best, bounds: bound.split(",").map(Number) } } : shared;
}

/** The link of a problem that is being edited. It is kept until the tab is closed. */
export function linkOf(name: PartName, shared: ReadonlySignal<Shared | undefined>): ReadonlySignal<string | undefined> {
  const writing = new Task<{ shared: Shared; link: string }>();
  effect(() => {
    const now = shared.value;
    if (!now) return;
    const { holes, given, extra, clues } = now.problem;
    const tour = now.best?.route.squares ?? [];
    const isLarge =
      holes.length + given.length + extra.length + clues.length + tour.length > MOST_NUMBERS_LINKED_AT_ONCE;
    const write = async (call: Call): Promise<{ shared: Shared; link: string }> => ({
      shared: now,
      link: (await call("writeLink", now)) ?? "",
    });
    writing.start(write, isLarge ? MS_OF_A_PAUSE : 0).then((written) => {
      if (!written) return;
      keep("tab", name, written.link || undefined);
      keep("tab", `${name}.bound`, String(written.shared.best?.bounds ?? ""));
    });
  });
  return computed(() => {
    if (writing.trouble.value) return "";
    return writing.result.value?.shared === shared.value ? writing.result.value?.link : undefined;
  });
}
