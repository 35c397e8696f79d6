import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { focusBoard } from "./buttons";

/** A square that is being written on, and what its field begins with. */
export interface Writing {
  square: number;
  text: string;
  /** The text is a digit that was just typed, and not one to type over. */
  isTyped?: boolean;
}

interface Props {
  writing: Writing;
  name: string;
  most: number;
  /** An empty field gives 0. `isLeaving` tells that the user has turned to something else, without pressing Write. */
  onWrite: (number: number, isLeaving: boolean) => void;
  onClose: () => void;
}

/** It takes the focus from the board, and gives it back. As in a spreadsheet, leaving it writes the number. */
export function NumberEntry({ writing, name, most, onWrite, onClose }: Props): VNode {
  const [form, field, isOpen, id] = [
    useRef<HTMLFormElement>(null),
    useRef<HTMLInputElement>(null),
    useRef(true),
    useId(),
  ];
  useLayoutEffect(() => {
    const input = field.current as HTMLInputElement;
    isOpen.current = true;
    input.focus();
    input.value = writing.text;
    if (!writing.isTyped) input.select();
  }, [writing]);
  const close = (): void => {
    isOpen.current = false;
    onClose();
  };
  /** Returns false for a number that cannot be written, and says why. */
  const write = (isLeaving: boolean): boolean => {
    if (!isOpen.current) return true;
    if (!field.current?.reportValidity()) return false;
    onWrite(Number(field.current.value), isLeaving);
    close();
    return true;
  };
  const isOutside = (target: EventTarget | null): boolean => target instanceof Node && !form.current?.contains(target);
  // A finger moves the focus only after its tap has been taken for the next square.
  useLayoutEffect(() => {
    const press = (event: Event): void => {
      if (isOutside(event.target) && !write(true)) event.stopPropagation();
    };
    addEventListener("pointerdown", press, true);
    return () => removeEventListener("pointerdown", press, true);
  });
  const cancel = (): void => {
    close();
    focusBoard();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (write(false)) focusBoard();
  };
  const pressKey = (event: KeyboardEvent): void => {
    if (event.key === "Escape") cancel();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    // The browser would count the number up or down.
    event.preventDefault();
    if (write(true)) focusBoard()?.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
  };
  return (
    <form
      ref={form}
      class="entry"
      onSubmit={submit}
      onFocusOut={(event) => isOutside(event.relatedTarget) && write(true)}
    >
      <label for={id}>Number on {name}</label>
      <input id={id} ref={field} type="number" inputMode="numeric" min={1} max={most} onKeyDown={pressKey} />
      <button type="submit" class="button main">
        Write
      </button>
      <button type="button" class="button" onClick={cancel}>
        Cancel
      </button>
    </form>
  );
}
