// Runs one job of the engine at a time.

import * as engine from "../../generated/engine";
import { asTrouble, OUT_OF_MEMORY } from "./trouble";
import type { Jobs, Request, Response } from "./types";

const jobs: Jobs = engine;

const MS_BETWEEN_REPORTS = 100;
const MOST_BYTES_KEPT = 256 * 2 ** 20;

let memory: WebAssembly.Memory | undefined;
let panic: string | undefined;
let lastReport = 0;

const reply = (response: Response): void => postMessage(response);

Object.assign(globalThis, {
  onEngineProgress(phase: string, amount: number, unit: string): void {
    if (performance.now() - lastReport < MS_BETWEEN_REPORTS) return;
    lastReport = performance.now();
    reply({ progress: { phase, amount, unit } });
  },
  onEngineDraft(draft: unknown): void {
    reply({ draft });
  },
  onEnginePanic(message: string): void {
    panic = message;
  },
});

function run(name: keyof Jobs, inputs: unknown[]): Response {
  try {
    const value = (jobs[name] as (...inputs: unknown[]) => unknown)(...inputs);
    return { value, spent: (memory?.buffer.byteLength ?? 0) > MOST_BYTES_KEPT };
  } catch (thrown) {
    // Rust aborts without a panic only when an allocation fails.
    const hasAborted = thrown instanceof WebAssembly.RuntimeError && /unreachable/i.test(thrown.message);
    const isStarved = panic === undefined ? hasAborted : /capacity overflow|allocation/.test(panic);
    const failure = isStarved ? OUT_OF_MEMORY : asTrouble(panic ?? thrown);
    return { failure, spent: failure.kind !== "input" };
  }
}

self.onmessage = ({ data }: MessageEvent<Request>): void => {
  try {
    if ("module" in data) memory = engine.initSync(data).memory;
    else reply(run(data.name, data.inputs));
  } catch (thrown) {
    reply({ failure: asTrouble(thrown), spent: true });
  }
};
