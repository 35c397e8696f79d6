import type { VNode } from "preact";
import type { History } from "../history";
import { IconButton } from "./buttons";

export function UndoRedo<T>({ history }: { history: History<T> }): VNode {
  return (
    <div class="row unbroken">
      <IconButton icon="undo" label="Undo" isOff={!history.canUndo.value} onClick={history.undo} />
      <IconButton icon="redo" label="Redo" isOff={!history.canRedo.value} onClick={history.redo} />
    </div>
  );
}
