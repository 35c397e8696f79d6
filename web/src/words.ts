import type { Problem } from "./engine/types";

/** The engine's words as sentences. A name such as b3 keeps its small letter. */
export function sentences(text: string): string {
  const dress = (line: string): string =>
    (/^[a-z]+\d/.test(line) ? line : line.charAt(0).toUpperCase() + line.slice(1)) + (/[.?!:]$/.test(line) ? "" : ".");
  return text.split("\n").filter(Boolean).map(dress).join(" ");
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
