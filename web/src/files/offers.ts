// What can be saved, and in which formats.

import type { Problem, Route, Subject } from "../engine/types";
import { type Axes, axesOf } from "../squares";

/** The words on its button, the engine's name for it, and the file's extension. */
export type Format = readonly [string, string, string];

export interface Offer {
  heading: string;
  /** Of the file, unless the problem has a title. */
  name: string;
  subject: Subject;
  formats: readonly Format[];
  /** Those that the page shows, unless the picture has a caption that chooses them. */
  axes?: Axes;
}

export const NOTATIONS: readonly Format[] = [
  ["Grid", "grid", "txt"],
  ["CSV", "csv", "csv"],
  ["Chess notation", "algebraic", "txt"],
  ["ASP facts", "asp", "lp"],
  ["Indices", "index", "txt"],
  ["JSON", "json", "json"],
  ["TSPLIB", "tsplib", "tour"],
  ["Vertices", "vertices", "txt"],
];

export const STILLS: readonly Format[] = [
  ["PNG", "png", "png"],
  ["PDF", "pdf", "pdf"],
  ["SVG", "svg", "svg"],
  ["EPS", "eps", "eps"],
  ["PostScript", "ps", "ps"],
  ["TikZ", "tikz", "tex"],
  ["Text", "text", "txt"],
  ["Coloured text", "ansi", "ans"],
];

const PICTURES: readonly Format[] = [...STILLS, ["Animated GIF", "gif", "gif"], ["Animated page", "html", "html"]];

const PROBLEMS: readonly Format[] = [
  ["ASP facts", "lp", "lp"],
  ["JSON graph", "json", "json"],
  ["DOT", "dot", "dot"],
  ["DIMACS", "dimacs", "col"],
  ["HCP", "hcp", "hcp"],
  ["CNF", "cnf", "cnf"],
];

const PROOF_FILES: readonly Format[] = [
  ["Facts", "lp", "lp"],
  ["Constraints", "opb", "opb"],
  ["Steps", "pbp", "pbp"],
];

export function problemOffer(problem: Problem): Offer {
  return { heading: "The problem", name: "problem", subject: { problem }, formats: PROBLEMS };
}

export function tourOffers(problem: Problem, route: Route, axes = axesOf(problem)): Offer[] {
  const tour = { problem, route };
  return [
    { heading: "A picture of the tour", name: "tour", subject: { tourPicture: tour }, formats: PICTURES, axes },
    { heading: "The tour", name: "tour", subject: { tour }, formats: NOTATIONS },
  ];
}

export function boardOffer(problem: Problem, axes = axesOf(problem)): Offer {
  return {
    heading: "A picture of the board",
    name: "board",
    subject: { boardPicture: problem },
    formats: STILLS,
    axes,
  };
}

/** For a problem without a tour. */
export function reasonOffers(problem: Problem, seed: string | undefined): Offer[] {
  const refuted = { problem, seed };
  return [
    { heading: "A picture of the reason", name: "reason", subject: { reasonPicture: refuted }, formats: STILLS },
    { heading: "A proof for VeriPB, in three files", name: "proof", subject: { proof: refuted }, formats: PROOF_FILES },
  ];
}
