import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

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
  /** An empty field gives 0. */
  onWrite: (number: number) => void;
  onClose: () => void;
}

/** It takes the focus from the board, and gives it back. */
export function NumberEntry({ writing, name, most, onWrite, onClose }: Props): VNode {
  const [field, id] = [useRef<HTMLInputElement>(null), useId()];
  useLayoutEffect(() => {
    const input = field.current as HTMLInputElement;
    input.focus();
    input.value = writing.text;
    if (!writing.isTyped) input.select();
  }, [writing]);
  const close = (): void => {
    document.querySelector("canvas")?.focus({ preventScroll: true });
    onClose();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    onWrite(Number(field.current?.value));
    close();
  };
  return (
    <form class="entry" onSubmit={submit}>
      <label for={id}>Number on {name}</label>
      <input
        id={id}
        ref={field}
        type="number"
        inputMode="numeric"
        min={1}
        max={most}
        onKeyDown={(event) => event.key === "Escape" && close()}
      />
      <button type="submit" class="button main">
        Write
      </button>
      <button type="button" class="button" onClick={close}>
        Cancel
      </button>
    </form>
  );
}
