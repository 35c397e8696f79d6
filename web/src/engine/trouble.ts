import type { Trouble } from "./types";

export const STOPPED: Trouble = { kind: "stopped", message: "", place: undefined };
export const OUT_OF_MEMORY: Trouble = { kind: "memory", message: "the browser has no more to give", place: undefined };

export function refusal(message: string): Trouble {
  return { kind: "input", message, place: undefined };
}

export function asTrouble(thrown: unknown): Trouble {
  if (typeof thrown === "object" && thrown !== null && "kind" in thrown) return thrown as Trouble;
  const isStarved = thrown instanceof Error && /out of memory|allocat/i.test(thrown.message);
  return isStarved ? OUT_OF_MEMORY : { kind: "bug", message: String(thrown), place: undefined };
}
