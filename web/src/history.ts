import { computed, signal } from "@preact/signals";

const MOST_STATES = 200;

/** A value with undo and redo. */
export class History<T> {
  private readonly states = signal<{ all: readonly T[]; place: number }>({ all: [], place: -1 });
  readonly present = computed((): T | undefined => this.states.value.all[this.states.value.place]);
  readonly canUndo = computed((): boolean => this.states.value.place > 0);
  readonly canRedo = computed((): boolean => this.states.value.place < this.states.value.all.length - 1);

  /** `onStep` is called before each undo and redo. */
  constructor(private readonly onStep?: () => void) {}

  push(state: T): void {
    const { all, place } = this.states.peek();
    const kept = [...all.slice(0, place + 1), state].slice(-MOST_STATES);
    this.states.value = { all: kept, place: kept.length - 1 };
  }

  /** Changes the present state without making a step of it. */
  amend(state: T): void {
    const { all, place } = this.states.peek();
    this.states.value = { all: all.map((old, each) => (each === place ? state : old)), place };
  }

  /** The latest first, including those that were undone. */
  get known(): T[] {
    return [...this.states.peek().all].reverse();
  }

  readonly undo = (): void => this.step(-1);

  readonly redo = (): void => this.step(1);

  private step(way: number): void {
    const { all, place } = this.states.peek();
    if (all[place + way] === undefined) return;
    this.onStep?.();
    this.states.value = { all, place: place + way };
  }
}
