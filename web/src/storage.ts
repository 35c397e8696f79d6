// The browser's storage, which may be full or switched off.

import { signal } from "@preact/signals";

/** For as long as the tab is open, or for good. */
type Span = "tab" | "browser";

/** The names of what could not be kept. Each begins with that of its part. */
const unkept = signal<readonly string[]>([]);

const store = (span: Span): Storage => (span === "tab" ? sessionStorage : localStorage);

export const hasUnkept = (part: string): boolean => unkept.value.some((name) => name.startsWith(part));

export function kept(span: Span, name: string): string | undefined {
  try {
    return store(span).getItem(`knighttour.${name}`) || undefined;
  } catch {
    return undefined;
  }
}

/** Without a text, it notes that there is something that cannot be kept. */
export function keep(span: Span, name: string, text: string | undefined): void {
  const others = unkept.peek().filter((other) => other !== name);
  try {
    // An older text would come back in place of one that does not fit.
    if (span === "tab") store(span).removeItem(`knighttour.${name}`);
    if (text) store(span).setItem(`knighttour.${name}`, text);
    unkept.value = text === undefined ? [...others, name] : others;
  } catch {
    unkept.value = [...others, name];
  }
}
