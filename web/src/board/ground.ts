// The squares themselves, as an image with one pixel for each. Where they are smaller than the screen's pixels only some
// are looked at, so the cost goes with the screen and not with the board.

import type { Marks, Problem } from "../engine/types";
import { at, cached, cluesOf, holesOf } from "../squares";
import type { Brush } from "./brush";
import type { Patch } from "./layout";
import { mixed, type Palette, pixelOf } from "./palette";
import { reachedIn, type Scene, shadesPerStep, stepsOf } from "./scene";

/** What tints a square. Weights take the codes from `HEAT` on. */
const [HOLE, CLUE, NEIGHBOUR, BAD, HEAT] = [1, 2, 3, 4, 5];
const HEATS = 32;

const scratch = document.createElement("canvas");

const tintsOfProblem = cached((problem: Problem): Uint8Array => {
  const tints = holesOf(problem).slice();
  for (const square of cluesOf(problem).keys()) tints[square] ||= CLUE;
  return tints;
});

const tintsOfMarks = cached((problem: Problem) =>
  cached(({ squares, neighbours, weights }: Marks): Uint8Array => {
    const tints = tintsOfProblem(problem).slice();
    const heaviest = weights.reduce((most, weight) => Math.max(most, weight), 1);
    for (const square of neighbours) tints[square] = NEIGHBOUR;
    squares.forEach((square, place) => {
      const share = (at(weights, 2 * place) + at(weights, 2 * place + 1)) / (2 * heaviest);
      tints[square] = weights.length > 0 ? HEAT + Math.round(share * (HEATS - 1)) : BAD;
    });
    return tints;
  }),
);

export const tintColours = cached((colours: Palette): string[] => {
  const heat = (_: unknown, level: number): string =>
    mixed(colours.light, colours.heavy, 0.25 + (0.75 * level) / (HEATS - 1));
  const fixed = [colours.paper, colours.hole, colours.clue, colours.neighbour, colours.badSquare];
  return [...fixed, ...Array.from({ length: HEATS }, heat)];
});

const pixelsOf = cached((colours: Palette) => ({
  tints: Uint32Array.from(tintColours(colours), pixelOf),
  shades: Uint32Array.from(colours.shades, pixelOf),
}));

export function tintsOf({ problem, marks }: Scene): Uint8Array {
  return marks ? tintsOfMarks(problem)(marks) : tintsOfProblem(problem);
}

/** The pixels of a dark and of a light square. A chequer too fine to see would only shimmer. */
function chequer({ colours, camera }: Brush, { marks }: Scene): Uint32Array {
  const marked = (name: "dark" | "light"): string =>
    marks?.surplus === name ? mixed(colours[name], colours.badSquare, 0.75) : colours[name];
  const [dark, light] = [marked("dark"), marked("light")];
  const contrast = Math.min(1, Math.max(0, (camera.scale - 2) / 10));
  return Uint32Array.from([mixed(dark, light, (1 - contrast) / 2), mixed(light, dark, (1 - contrast) / 2)], pixelOf);
}

function paintPatch(brush: Brush, scene: Scene, patch: Patch, plain: Uint32Array, steps?: Int32Array): void {
  const { context, camera, layout } = brush;
  const stride = Math.max(1, 1 / camera.scale);
  const [columns, rows] = [patch.right - patch.left, patch.bottom - patch.top];
  const image = new ImageData(Math.ceil(columns / stride), Math.ceil(rows / stride));
  const [pixels, tints, known] = [new Uint32Array(image.data.buffer), tintsOf(scene), pixelsOf(brush.colours)];
  const [reached, pace] = [reachedIn(scene), shadesPerStep(scene)];
  const { width, height } = image;
  for (let down = 0; down < height; down++) {
    const row = patch.top + Math.floor(down * stride);
    const [first, parity] = [(patch.firstRow + row) * layout.columns, layout.panelRows - 1 - row + patch.layer];
    for (let across = 0; across < width; across++) {
      const column = patch.left + Math.floor(across * stride);
      const tint = tints[first + column] as number;
      const step = steps ? (steps[first + column] as number) : 0;
      let pixel = plain[(parity + column) & 1];
      if (tint >= HOLE) pixel = known.tints[tint];
      else if (step > 0 && step <= reached) pixel = known.shades[Math.floor((step - 1) * pace)];
      pixels[down * width + across] = pixel as number;
    }
  }
  if (scratch.width < width) scratch.width = width;
  if (scratch.height < height) scratch.height = height;
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  const [x, y] = [
    camera.x + (patch.x + patch.left) * camera.scale,
    camera.y + (patch.y + patch.top * layout.rowHeight) * camera.scale,
  ];
  context.imageSmoothingEnabled = false;
  context.drawImage(
    scratch,
    0,
    0,
    width,
    height,
    x,
    y,
    brush.pixels(columns, 1),
    brush.pixels(rows * layout.rowHeight, 1),
  );
}

/** Three shades take the place of a chessboard's two. */
function paintHexagons(brush: Brush, scene: Scene): void {
  const [{ colours, camera, layout }, tints, paths] = [brush, tintsOf(scene), new Map<string, Path2D>()];
  const shades = [colours.light, mixed(colours.light, colours.dark, 0.5), colours.dark];
  for (const cell of layout.squaresIn(camera.view)) {
    const shade = ((cell % layout.columns) + 2 * (Math.floor(cell / layout.columns) % 2)) % 3;
    const colour = (tints[cell] ? tintColours(colours)[at(tints, cell)] : shades[shade]) as string;
    if (!paths.has(colour)) paths.set(colour, new Path2D());
    brush.addHexagon(paths.get(colour) as Path2D, cell, brush.pixels(0.5));
  }
  for (const [colour, path] of paths) brush.fill(path, colour);
  for (const path of paths.values()) brush.stroke(path, `${colours.faintInk}55`, 1);
}

/** From afar, where lines would be a blur, each square has the colour of its step. */
export function paintGround(brush: Brush, scene: Scene, isFromAfar: boolean): void {
  const [plain, steps] = [chequer(brush, scene), isFromAfar ? stepsOf(scene) : undefined];
  if (brush.layout.isHexagonal && !isFromAfar) paintHexagons(brush, scene);
  else for (const patch of brush.layout.patches(brush.camera.view)) paintPatch(brush, scene, patch, plain, steps);
}
