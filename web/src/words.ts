import type { Problem } from "./engine/types";

/** What the engine's messages say of the command, and what stands for it here. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/--hole-char/g, "“Hole character”"],
  [/--from/g, "“Notation”"],
  [/--facts-only/g, "“Rules and other facts”"],
  [/--across/g, "“Squares across a picture”"],
  [/as an argument/g, "in the Problem box"],
  [/after --tour|with `verify --tour`/g, "in the Tour box"],
  [/`knighttour graph` writes/g, "Save writes as a JSON graph"],
  [/lower --square-pixels.*/g, "draw it as SVG"],
];

/** The engine's words as sentences. Advice about an option that the page lacks is left out. */
export function sentences(text: string): string {
  const lines = text
    .split("\n")
    .map((line) => PHRASES.reduce((words, [theirs, ours]) => words.replace(theirs, ours), line))
    .filter((line) => line && !/^help: .*--[a-z]/.test(line))
    .map((line) => line.replace(/^help: /, ""));
  // A name such as b3 or tour.csv keeps its small letter.
  const dress = (line: string): string =>
    (/^[a-z]+\d|^\S+\.\w/.test(line) ? line : capitalised(line)) + (/[.?!:]$/.test(line) ? "" : ".");
  return lines.map(dress).join(" ");
}

/** "a, b and c". */
export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function grouped(number: number | bigint): string {
  return number.toLocaleString("en");
}

export function counted(number: number | bigint, noun: string): string {
  return `${grouped(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;
}

export function sizeName({ isGraph, layers, rows, columns }: Problem): string {
  if (isGraph) return `a graph of ${grouped(columns)} vertices`;
  return layers > 1 ? `${layers} × ${rows / layers} × ${columns}` : `${rows} × ${columns}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
