import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useId } from "preact/hooks";
import { Icon, type IconName } from "./icons";

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** Each value with its words. */
export type Options<T extends string> = readonly (readonly [T, string, IconName?])[];

export function Select<T extends string>({
  label,
  value,
  options,
  onChange,
}: Field<T> & { options: Options<T> }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([each, words]) => (
          <option key={each} value={each}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Radio buttons that look like one bar. */
export function Choice<T extends string>({
  label,
  value,
  options,
  onChange,
}: Field<T> & { options: Options<T> }): VNode {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class="unseen">{label}</legend>
      {options.map(([each, words, icon]) => (
        <label key={each}>
          <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
          {icon && <Icon name={icon} />}
          <span>{words}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function KindOfTour({ open, onChange }: { open: boolean; onChange: (open: boolean) => void }): VNode {
  const kinds = [
    ["closed", "Closed tour"],
    ["open", "Open tour"],
  ] as const;
  return (
    <Choice
      label="Kind of tour"
      value={open ? "open" : "closed"}
      options={kinds}
      onChange={(kind) => onChange(kind === "open")}
    />
  );
}

interface TextProps extends Field<string> {
  type?: "text" | "number";
  placeholder?: string;
  maxLength?: number;
}

/** It reports a change once that is finished. Until then it keeps what is typed, whatever else is drawn anew. */
export function TextField({ label, value, onChange, type = "text", placeholder, maxLength }: TextProps): VNode {
  const [id, typed] = [useId(), useSignal<string>()];
  const forget = (): void => {
    typed.value = undefined;
  };
  useEffect(forget, [value]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        {...(type === "number" ? { type, min: 1, inputMode: "numeric" } : { type })}
        value={typed.value ?? value}
        placeholder={placeholder}
        maxLength={maxLength}
        autoComplete="off"
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
        onChange={(event) => {
          onChange(event.currentTarget.value);
        }}
        onBlur={forget}
      />
    </div>
  );
}

interface SliderProps extends Field<number> {
  most: number;
  /** The value in words. */
  text: string;
}

export function Slider({ label, value, most, text, onChange }: SliderProps): VNode {
  const id = useId();
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={0}
        max={most}
        value={value}
        aria-valuetext={text}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{text}</span>
    </div>
  );
}
