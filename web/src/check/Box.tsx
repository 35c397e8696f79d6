import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Button } from "../ui/buttons";
import { counted } from "../words";
import { type BoxName, boxes, isLong, judging, load } from "./state";

/** Selects the character at a line and a column, which count whole characters from 1. */
export function showPlace(box: string, [line, column]: [number, number]): void {
  const area = document.getElementById(box);
  if (!(area instanceof HTMLTextAreaElement)) return;
  const lines = area.value.split("\n");
  const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n");
  const word = /^\w+|^./su.exec(area.value.slice(before.length))?.[0] ?? "";
  area.focus();
  area.setSelectionRange(before.length, before.length + word.length);
  area.scrollTop = ((line - 2) * area.scrollHeight) / lines.length;
}

interface Props {
  name: BoxName;
  label: string;
  placeholder: string;
}

/** A place to type, paste or drop an input. */
export function Box({ name, label, placeholder }: Props): VNode {
  const [box, isTarget, trouble] = [boxes[name], useSignal(false), judging.trouble.value];
  const contents = box.value;
  const hover = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isTarget.value = event.type === "dragover";
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) load(name, file);
  };
  const paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!isLong(text)) return;
    event.preventDefault();
    load(name, new File([text], "Pasted text"));
  };
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    for (const file of currentTarget.files ?? []) load(name, file);
    currentTarget.value = "";
  };
  const type = (text: string): void => {
    box.value = text;
  };
  return (
    <fieldset class={isTarget.value ? "box target" : "box"} onDragOver={hover} onDragLeave={hover} onDrop={hover}>
      <div class="row spread">
        <label for={name}>{label}</label>
        <label class="file">
          Open a file
          <input type="file" class="unseen" aria-label={`Open a file with a ${name}`} onChange={choose} />
        </label>
      </div>
      {typeof contents === "string" ? (
        <textarea
          id={name}
          value={contents}
          placeholder={placeholder}
          wrap="off"
          spellcheck={false}
          autoCapitalize="off"
          aria-invalid={Boolean(trouble?.place && trouble.message.startsWith(`${name}:`))}
          onInput={(event) => type(event.currentTarget.value)}
          onPaste={paste}
        />
      ) : (
        <div class="row spread">
          <span>
            {contents.name}, {counted(contents.bytes.length, "byte")}
          </span>
          <Button onClick={() => type("")}>Remove</Button>
        </div>
      )}
    </fieldset>
  );
}
