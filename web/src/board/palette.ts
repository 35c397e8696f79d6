// The board's colours, after those of the library's pictures. What carries meaning also has a shape.

import { computed, signal } from "@preact/signals";

export const SHADES = 96;

export interface Palette {
  light: string;
  dark: string;
  hole: string;
  clue: string;
  bad: string;
  badSquare: string;
  neighbour: string;
  heavy: string;
  given: string;
  accent: string;
  ink: string;
  faintInk: string;
  paper: string;
  /** From the first step of a tour to its last. */
  shades: string[];
}

function channels(colour: string): number[] {
  return [1, 3, 5].map((place) => Number.parseInt(colour.slice(place, place + 2), 16));
}

export function mixed(from: string, to: string, share: number): string {
  const target = channels(to);
  const mix = channels(from).map((own, channel) => Math.round(own + ((target[channel] ?? own) - own) * share));
  return `#${mix.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** As four bytes of an image are read in one. */
export function pixelOf(colour: string): number {
  return new Uint32Array(Uint8Array.of(...channels(colour), 255).buffer)[0] as number;
}

function gradient(...stops: string[]): string[] {
  return Array.from({ length: SHADES }, (_, shade) => {
    const position = (shade / SHADES) * (stops.length - 1);
    const below = Math.floor(position);
    return mixed(stops[below] as string, stops[below + 1] as string, position - below);
  });
}

const LIGHT: Palette = {
  light: "#faf7f0",
  dark: "#e2dbcc",
  hole: "#5c6068",
  clue: "#f0e4a0",
  bad: "#c93500",
  badSquare: "#f5aa8c",
  neighbour: "#aad4f0",
  heavy: "#4696d7",
  given: "#e08e00",
  accent: "#17707a",
  ink: "#21252b",
  faintInk: "#646a73",
  paper: "#ffffff",
  shades: gradient("#440154", "#414487", "#2a788e", "#22a884", "#6cc148"),
};

const DARK: Palette = {
  light: "#3b424d",
  dark: "#2b313a",
  hole: "#0a0c0f",
  clue: "#665a22",
  bad: "#ff8157",
  badSquare: "#8a3a20",
  neighbour: "#27587d",
  heavy: "#2f7fc0",
  given: "#ffb32e",
  accent: "#63d0d8",
  ink: "#eef0f3",
  faintInk: "#a3abb6",
  paper: "#1a1e24",
  shades: gradient("#c792f5", "#8f9ff7", "#55b8dd", "#45d3a8", "#b5e565"),
};

const darkSetting = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkSetting.matches);
darkSetting.addEventListener("change", () => {
  isDark.value = darkSetting.matches;
});

export const palette = computed((): Palette => (isDark.value ? DARK : LIGHT));
