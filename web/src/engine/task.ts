import { batch, signal } from "@preact/signals";
import { type Call, caller } from "./pool";
import { asTrouble, STOPPED } from "./trouble";
import type { Listener, Progress, Trouble } from "./types";

/** Until then the last result stays in view, so that quick work does not flicker. */
const MS_UNTIL_SLOW = 150;

/** Work of which only the latest matters. */
export class Task<T> {
  readonly result = signal<T | undefined>(undefined);
  readonly trouble = signal<Trouble | undefined>(undefined);
  readonly isBusy = signal(false);
  /** Set once the work has proved slow: when it began, and how far it has got. */
  readonly slow = signal<{ since: number; progress?: Progress } | undefined>(undefined);

  private stopper = new AbortController();
  private running: Promise<unknown> = Promise.resolve();
  private timer: number | undefined;
  private last: (() => Promise<T | undefined>) | undefined;

  /**
   * Gives the result, or nothing if the work failed or was replaced. `onDraft` hears of each result that a job may yet
   * improve on.
   */
  start<Draft>(work: (call: Call) => Promise<T>, delay = 0, onDraft?: (draft: Draft) => void): Promise<T | undefined> {
    this.stopper.abort();
    this.stopper = new AbortController();
    this.last = () => this.start(work, 0, onDraft);
    const [stop, since, before] = [this.stopper.signal, performance.now(), this.running];
    if (this.slow.peek()) this.slow.value = { since };
    this.timer ??= window.setTimeout(() => this.turnSlow(since), delay + MS_UNTIL_SLOW);
    this.isBusy.value = true;
    const listener: Listener = {
      progress: (progress) => {
        if (!stop.aborted && this.slow.peek()) this.slow.value = { since, progress };
      },
      draft: (draft) => stop.aborted || onDraft?.(draft as Draft),
    };
    const run = async (): Promise<T | undefined> => {
      if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
      await before;
      try {
        const result = stop.aborted ? undefined : await work(caller(stop, listener));
        if (stop.aborted) return undefined;
        this.end(result, undefined);
        return result;
      } catch (thrown) {
        if (!stop.aborted) this.end(undefined, asTrouble(thrown));
        return undefined;
      }
    };
    const running = run();
    this.running = running;
    return running;
  }

  readonly stop = (): void => this.settle(undefined, STOPPED);

  readonly retry = (): void => void this.last?.();

  /** Drops any work, and takes this as the outcome. */
  settle(result?: T, trouble?: Trouble): void {
    this.stopper.abort();
    this.end(result, trouble);
  }

  private turnSlow(since: number): void {
    batch(() => {
      this.result.value = undefined;
      this.trouble.value = undefined;
      this.slow.value = { since };
    });
  }

  private end(result: T | undefined, trouble: Trouble | undefined): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    batch(() => {
      this.result.value = result;
      this.trouble.value = trouble;
      this.slow.value = undefined;
      this.isBusy.value = false;
    });
  }
}
