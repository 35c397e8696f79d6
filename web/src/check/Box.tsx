import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Button } from "../ui/buttons";
import { counted } from "../words";
import { judging } from "./judgement";
import { type BoxName, change, form, isLong, load, type } from "./state";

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
  const [contents, isTarget, trouble] = [form.value[name], useSignal(false), judging.trouble.value];
  const hover = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isTarget.value = event.type === "dragover";
    if (event.type === "drop") load([...event.dataTransfer.files], name);
  };
  const paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!isLong(text)) return;
    event.preventDefault();
    change({ [name]: text, [`${name}File`]: "" });
  };
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    for (const file of currentTarget.files ?? []) load([file], name);
    currentTarget.value = "";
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
      {!isLong(contents) ? (
        <textarea
          id={name}
          value={contents}
          placeholder={placeholder}
          wrap="off"
          spellcheck={false}
          autoCapitalize="off"
          aria-invalid={Boolean(trouble?.place && trouble.message.startsWith(`${name}:`))}
          onInput={(event) => type(name, event.currentTarget.value)}
          onPaste={paste}
        />
      ) : (
        <div class="row spread">
          <span>
            {form.value[`${name}File`] || "A long text"}, {counted(contents.length, "character")}
          </span>
          <Button onClick={() => type(name, "")}>Remove</Button>
        </div>
      )}
    </fieldset>
  );
}
