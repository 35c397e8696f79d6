// What stands on the squares: numbers, ends, choices and highlights.

import { at, cluesOf, holesOf, NO_SQUARE, squareCount, squareIn, squareName, waypointsOf } from "../squares";
import type { Brush } from "./brush";
import { tintColours, tintsOf } from "./ground";
import { mixed } from "./palette";
import { reachedIn, type Scene, shadesPerStep, stepsOf } from "./scene";

/** Squares of fewer pixels have nothing written on them. */
const LEAST_LABELLED = 13;
/** On smaller squares a tint is easily missed, so up to so many squares at fault get a ring. */
const MOST_RINGED = 60;

function paintNumbers(brush: Brush, scene: Scene): void {
  const [{ colours, camera, layout }, { problem, numbers, marks }] = [brush, scene];
  const [steps, reached, clues, tints] = [stepsOf(scene), reachedIn(scene), cluesOf(problem), tintsOf(scene)];
  const [holes, total] = [holesOf(problem), squareCount(problem)];
  const hasDiscs = camera.scale >= 10 + 8 * String(total).length;
  const isUnderLines = Boolean(scene.steps?.length) || problem.given.length > 0;
  const underPiece = scene.hasPiece && (scene.made ?? 0) % 1 === 0 ? scene.route?.squares[reached - 1] : undefined;
  for (const square of layout.squaresIn(camera.view)) {
    if (square === underPiece) continue;
    const [step, number] = [steps ? at(steps, square) : 0, clues.get(square) ?? numbers?.get(square)];
    const tint = tintColours(colours)[at(tints, square)] as string;
    const isReached = step > 0 && step <= reached;
    const shade = isReached
      ? (colours.shades[Math.floor((step - 1) * shadesPerStep(scene))] as string)
      : colours.faintInk;
    if (layout.isGraph || (isReached && hasDiscs)) {
      const disc = brush.circle(square, layout.isGraph ? 0.3 : 0.27);
      brush.fill(disc, tint);
      brush.stroke(disc, shade, brush.pixels(0.035, 1));
      const text = isReached ? step : layout.isGraph ? (number ?? "") : "";
      if (layout.isGraph) brush.caption(square, squareName(problem, square), colours.ink);
      if (!holes[square]) brush.label(square, String(text), 0.28, 0.44, colours.ink, 600);
    } else if (number !== undefined && !isReached) {
      const isClue = clues.has(square);
      if (isUnderLines) brush.fill(brush.circle(square, 0.32), tint);
      brush.label(square, String(number), 0.36, 0.58, isClue ? colours.ink : colours.accent, isClue ? 700 : 600);
    } else if (isReached) {
      brush.fill(brush.circle(square, 0.12), shade);
    }
  }
  marks?.squares.forEach((square, place) => {
    const [leaving, entering] = [marks.weights[2 * place], marks.weights[2 * place + 1]];
    if (leaving === undefined || !layout.isIn(camera.view, square)) return;
    brush.label(square, leaving === entering ? String(leaving) : `${leaving}/${entering}`, 0.5, 0.85, colours.ink);
  });
}

/** A Zip shows no steps, as they would be taken for its numbers. */
function paintZipNumbers(brush: Brush, { problem }: Scene): void {
  for (const [square, number] of waypointsOf(problem)) {
    if (!brush.layout.isIn(brush.camera.view, square)) continue;
    brush.fill(brush.circle(square, 0.33), brush.colours.ink);
    brush.label(square, String(number), 0.36, 0.52, brush.colours.paper, 700);
  }
}

/** Each is ringed, and has its number on a badge where there is room. */
function paintWaypoints(brush: Brush, { problem }: Scene): void {
  const { colours, camera, layout } = brush;
  for (const [square, number] of waypointsOf(problem)) {
    if (!layout.isIn(camera.view, square)) continue;
    brush.stroke(brush.circle(square, 0.33, 4), colours.accent, brush.pixels(0.06, 2));
    const [radius, offset, badge] = [brush.pixels(0.18, 8), brush.pixels(0.3, 8), new Path2D()];
    const [x, y] = [brush.x(square) + offset, brush.y(square) - offset];
    badge.arc(x, y, radius, 0, 2 * Math.PI);
    brush.fill(badge, colours.accent);
    brush.text(String(number), x, y, radius * Math.min(1.3, 2.4 / String(number).length), colours.paper, 700);
  }
}

export function paintTokens(brush: Brush, scene: Scene, cursor: number, isFromAfar: boolean): void {
  const [{ colours, camera }, { problem, marks, takenBack, hinted, picked }] = [brush, scene];
  const line = brush.pixels(0.05, 2);
  const isZip = problem.kind === "zip";
  if (camera.scale >= LEAST_LABELLED && !isFromAfar) (isZip ? paintZipNumbers : paintNumbers)(brush, scene);
  else if (marks && marks.squares.length <= MOST_RINGED) {
    for (const square of marks.squares) brush.stroke(brush.circle(square, 0.5, 9), colours.bad, 2);
  }
  const [start, end] = [squareIn(problem, problem.start), squareIn(problem, problem.end)];
  if (!isZip) {
    if (start !== NO_SQUARE) brush.stroke(brush.circle(start, 0.39, 5), colours.ink, line);
    if (end !== NO_SQUARE) brush.stroke(brush.frame(end, 0.38, 5), colours.ink, line);
    paintWaypoints(brush, scene);
  }
  for (const square of scene.guessed ?? [])
    brush.stroke(brush.frame(square, 0.42, 4), colours.given, line / 2, [line, 1.5 * line]);
  const badge = Math.min(0.46, Math.max(0.26, 10 / camera.scale));
  for (const [square, number] of scene.choices ?? []) {
    const isLabelled = number !== undefined && camera.scale >= LEAST_LABELLED;
    const dot = isLabelled ? brush.circle(square, badge) : brush.circle(square, 0.16, 3);
    brush.fill(dot, isLabelled ? mixed(colours.paper, colours.accent, 0.2) : `${colours.accent}bb`);
    if (isLabelled) brush.label(square, String(number), 1.2 * badge, 1.7 * badge, colours.accent);
  }
  if (takenBack !== undefined) {
    brush.stroke(brush.cross(brush.x(takenBack), brush.y(takenBack), brush.pixels(0.33)), colours.bad, line);
  }
  if (picked !== undefined) brush.stroke(brush.frame(picked, 0.46, 5), colours.accent, 1.3 * line);
  if (hinted !== undefined) brush.stroke(brush.frame(hinted, 0.45, 7), colours.given, 1.8 * line);
  if (cursor !== NO_SQUARE) {
    brush.stroke(brush.frame(cursor, 0.47, 6), colours.paper, 6);
    brush.stroke(brush.frame(cursor, 0.47, 6), colours.ink, 3);
  }
}
