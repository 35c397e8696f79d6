import type { Problem } from "./engine/types";

/** The engine's lines as sentences. */
export function sentences(text: string): string {
  const lines = text.split("\n").flatMap((line) => line.replace(/^help: /, "") || []);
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

export function sizeName({ isHexagonal, isGraph, layers, rows, columns }: Problem): string {
  if (isGraph) return `a graph of ${grouped(columns)} vertices`;
  return layers > 1
    ? `${layers} × ${rows / layers} × ${columns}`
    : `${rows} × ${columns}${isHexagonal ? " hexagons" : ""}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
