// The engine's types come from crates/knighttour-web.

import type * as engine from "../../generated/engine";

export type * from "../../generated/engine";

export type Jobs = Omit<typeof engine, "default" | "initSync" | "start">;

/** The engine's failures, and the user's Stop. */
export type Trouble = engine.Failure | { kind: "stopped"; message: string; place: undefined };

export interface Progress {
  phase: string;
  amount: number;
  unit: string;
}

export type Request = { module: WebAssembly.Module } | { name: keyof Jobs; inputs: unknown[] };

/** A worker that is `spent` has trapped, or holds memory that it can never give back. */
export type Response =
  { progress: Progress } | { draft: unknown } | (({ value: unknown } | { failure: Trouble }) & { spent: boolean });

/** Who hears how far a job has got, and of each result that it may yet improve on. */
export interface Listener {
  progress(now: Progress): void;
  draft(draft: unknown): void;
}
