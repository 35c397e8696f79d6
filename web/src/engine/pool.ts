// Each job has a worker to itself, so that stopping it is ending the worker.

import packed from "virtual:packed-engine";
import { XzReadableStream } from "xz-decompress";
import { asTrouble, STOPPED } from "./trouble";
import type { Jobs, Listener, Request, Response } from "./types";
import EngineWorker from "./worker?worker&inline";

/** An unwanted job has this long to end by itself, which saves starting another worker. */
const MS_OF_GRACE = 60;
const MOST_IDLE = 3;

export type Call = <Name extends keyof Jobs>(
  name: Name,
  ...inputs: Parameters<Jobs[Name]>
) => Promise<ReturnType<Jobs[Name]>>;

async function compile(): Promise<WebAssembly.Module> {
  const [text, bytes] = [atob(packed), new Uint8Array((packed.length / 4) * 3)];
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  const unpacked = new XzReadableStream(new Blob([bytes.subarray(0, text.length)]).stream());
  return WebAssembly.compile(await new globalThis.Response(unpacked).arrayBuffer());
}

const compiled = compile();
/** Or has failed to load, which each job then reports. */
export const engineIsLoaded = Promise.allSettled([compiled]);
const idle: Worker[] = [];

function hire(module: WebAssembly.Module): Worker {
  const worker = new EngineWorker();
  worker.postMessage({ module } satisfies Request);
  return worker;
}

function attend(worker: Worker, job: Request, stop?: AbortSignal, listener?: Listener): Promise<unknown> {
  return new Promise((resolve, reject) => {
    let deadline: number | undefined;
    const release = (spent: boolean): void => {
      clearTimeout(deadline);
      stop?.removeEventListener("abort", abandon);
      worker.onmessage = worker.onerror = null;
      if (spent || idle.length >= MOST_IDLE) worker.terminate();
      else idle.push(worker);
    };
    const fail = (thrown: unknown): void => {
      release(true);
      reject(asTrouble(thrown));
    };
    const abandon = (): void => {
      deadline = window.setTimeout(() => fail(STOPPED), MS_OF_GRACE);
    };
    stop?.addEventListener("abort", abandon);
    worker.onerror = (event) => fail(event.message ?? "the engine did not start");
    worker.onmessage = ({ data }: MessageEvent<Response>) => {
      if ("progress" in data) return listener?.progress(data.progress);
      if ("draft" in data) return listener?.draft(data.draft);
      release(data.spent);
      if (stop?.aborted) reject(STOPPED);
      else if ("value" in data) resolve(data.value);
      else reject(data.failure);
    };
    try {
      worker.postMessage(job);
    } catch (thrown) {
      fail(thrown);
    }
  });
}

/** Jobs that fail with a `Trouble`. The browser's profiler, and the benchmark, see each under its name. */
export function caller(stop?: AbortSignal, listener?: Listener): Call {
  return async (name, ...inputs) => {
    const module = await compiled;
    if (stop?.aborted) throw STOPPED;
    const start = performance.now();
    const value = await attend(idle.pop() ?? hire(module), { name, inputs }, stop, listener);
    performance.clearMeasures(name);
    performance.measure(name, { start });
    return value as ReturnType<Jobs[typeof name]>;
  };
}

/** For jobs that are always short. */
export const ask: Call = caller();
