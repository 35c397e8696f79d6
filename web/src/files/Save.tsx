import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Task } from "../engine/task";
import type { Part } from "../part";
import { Button } from "../ui/buttons";
import { Dialog } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { Outcome } from "../ui/Outcome";
import { download } from "./download";

const STYLES = [
  ["default", "Colour"],
  ["classic", "Classic"],
  ["plotter", "One line, for a plotter"],
] as const;

const style = signal<(typeof STYLES)[number][0]>("default");
const saving = new Task<string>();

export function Save({ part, onClose }: { part: Part; onClose: () => void }): VNode {
  const [offers, look] = [part.offers(), { style: style.value, title: part.title.value }];
  useEffect(() => () => saving.settle(), []);
  return (
    <Dialog heading="Save" onClose={onClose}>
      {offers.length === 0 && <p>There is nothing to save yet.</p>}
      {offers.length > 0 && (
        <Select
          label="Style of pictures"
          value={style.value}
          options={STYLES}
          onChange={(chosen) => {
            style.value = chosen;
          }}
        />
      )}
      {offers.map(({ heading, name, subject, formats, axes }) => (
        <fieldset key={heading} class="offer">
          <legend>{heading}</legend>
          <div class="row">
            {formats.map((format) => (
              <Button
                key={format[1]}
                onClick={() =>
                  saving.start((call) => download(call, name, subject, format, { ...look, axes: axes?.toString() }))
                }
              >
                {format[0]}
              </Button>
            ))}
          </div>
        </fieldset>
      ))}
      <Outcome task={saving} doing="Making the file" label="Saving">
        {(name) => <p>Saved as {name}</p>}
      </Outcome>
    </Dialog>
  );
}
