// Moves as lines: the route, the stated moves, and those of the marks.

import type { Numbers } from "../engine/types";
import { at, cached, NO_SQUARE, squareIn } from "../squares";
import type { Brush } from "./brush";
import type { Box } from "./layout";
import { SHADES } from "./palette";
import { movesIn, type Scene, shadesPerStep, stepsOf } from "./scene";

/** Up to so many moves are all drawn. Of more, only those near the view are, and none from afar. */
const FEW_MOVES = 4000;
/** A path whose lines cross takes far longer to draw than its parts. */
const MOVES_IN_A_PATH = 32;
/** On small squares, more bold arrows than this would hide the tour. */
const MOST_BOLD_MOVES = 100;
const LEAST_BOLD = 2;
const LONGEST_MARGIN = 12;

type Point = [number, number];

const keyOf = (from: number, to: number): number => from * 2 ** 24 + to;

const leapsOf = cached((stubs: Numbers): Map<number, Numbers> => {
  const leaps = new Map<number, Numbers>();
  for (let place = 0; place < stubs.length; place += 6) {
    leaps.set(keyOf(at(stubs, place), at(stubs, place + 1)), stubs.subarray(place + 2, place + 6));
  }
  return leaps;
});

/** The arcs of a graph that have no reverse. */
const oneWay = cached((arcs: Numbers): Numbers => {
  const ends = Array.from(
    { length: arcs.length / 4 },
    (_, arc): Point => [at(arcs, 4 * arc + 1), at(arcs, 4 * arc + 3)],
  );
  const keys = new Set(ends.map(([from, to]) => keyOf(from, to)));
  return Int32Array.from(ends.flatMap(([from, to]) => (keys.has(keyOf(to, from)) ? [] : [1, from, 1, to])));
});

export class Lines {
  private readonly joins: Map<number, Numbers>[];
  private readonly near: Box;
  private readonly width: number;

  constructor(
    private readonly brush: Brush,
    private readonly scene: Scene,
    private readonly isFromAfar: boolean,
  ) {
    const stubs = [scene.stubs, scene.route?.stubs, scene.marks?.stubs];
    this.joins = stubs.flatMap((each) => (each?.length ? [leapsOf(each)] : []));
    const [view, margin] = [brush.camera.view, Math.min(LONGEST_MARGIN, Math.max(...scene.problem.leapers))];
    const { left, top, right, bottom } = view;
    this.near = { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
    this.width = Math.min(brush.pixels(0.1, 1), brush.pixels(0.04, 1) + 1.5);
  }

  paint(): void {
    const [{ brush, width }, { problem, steps, marks, draft }] = [this, this.scene];
    const { colours } = brush;
    const thick = Math.max(LEAST_BOLD, 1.5 * width);
    brush.stroke(this.joined(this.stated(problem.extra)), `${colours.faintInk}99`, Math.max(0.5, width / 3));
    if (steps) brush.stroke(this.joined(this.listed(steps)), `${colours.accent}88`, width);
    this.route();
    this.barriers();
    brush.stroke(this.joined(this.stated(problem.givenEdges)), colours.given, thick);
    if (problem.isGraph)
      this.arrows(this.stated(oneWay(problem.extra)), `${colours.faintInk}99`, Math.max(0.5, width / 3));
    const given = this.stated(problem.given);
    if (given.length > MOST_BOLD_MOVES && thick === LEAST_BOLD) brush.stroke(this.joined(given), colours.given, width);
    else this.arrows(given, colours.given, thick);
    if (marks) {
      brush.stroke(this.joined(this.listed(marks.moves)), colours.bad, width, [1.5 * thick, 1.5 * thick]);
      this.crossed(this.listed(marks.dropped), colours.bad);
    }
    if (draft) this.arrows([draft], `${colours.given}aa`, thick);
  }

  /** Walls, and the other forbidden moves. */
  private barriers(): void {
    const [{ brush }, { problem }, sides, walled] = [this, this.scene, new Path2D(), new Set<number>()];
    for (const [one, other] of this.stated(problem.walls)) {
      brush.addSide(sides, one, other);
      walled.add(keyOf(one, other)).add(keyOf(other, one));
    }
    brush.stroke(sides, brush.colours.ink, brush.pixels(0.11, 2));
    this.crossed(
      this.stated(problem.forbidden).filter((move) => !walled.has(keyOf(...move))),
      brush.colours.faintInk,
    );
  }

  /** Where the piece is after so many moves. */
  positionAfter(squares: Numbers, made: number): Point {
    const place = Math.floor(made);
    const [from, to] = [at(squares, place % squares.length), at(squares, (place + 1) % squares.length)];
    const points = this.points(from, to);
    const along = (made - place) * (points.length > 2 ? 2 : 1);
    const piece = 2 * Math.floor(along);
    const [[x, y], [endX, endY]] = [points[piece] as Point, points[piece + 1] as Point];
    return [x + (endX - x) * (along % 1), y + (endY - y) * (along % 1)];
  }

  /** The ends of a move's line; or of its two, if it crosses a join or would run along a row of another layer. */
  private points(from: number, to: number): Point[] {
    const { brush } = this;
    const [start, end]: [Point, Point] = [
      [brush.x(from), brush.y(from)],
      [brush.x(to), brush.y(to)],
    ];
    for (const leaps of this.joins) {
      const leap = leaps.get(keyOf(from, to));
      if (leap) return [start, this.stub(from, at(leap, 0), at(leap, 1)), this.stub(to, at(leap, 2), at(leap, 3)), end];
    }
    if (start[1] !== end[1] || brush.layout.layerOf(from) === brush.layout.layerOf(to)) return [start, end];
    const bend: Point = [(start[0] + end[0]) / 2, start[1] - brush.pixels(0.5)];
    return [start, bend, bend, end];
  }

  /** Where a leap from a square leaves the board. */
  private stub(square: number, down: number, right: number): Point {
    const [{ brush }, { layout }] = [this, this.brush];
    const room = (centre: number, way: number, length: number): number =>
      way === 0 ? 1 : ((way < 0 ? 0 : length) - centre) / way;
    const share = Math.min(1, room(layout.x(square), right, layout.width), room(layout.y(square), down, layout.height));
    return [brush.x(square) + brush.camera.scale * right * share, brush.y(square) + brush.camera.scale * down * share];
  }

  private add(path: Path2D, points: Point[]): void {
    points.forEach(([x, y], place) => void (place % 2 === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
  }

  private joined(moves: Point[]): Path2D {
    const path = new Path2D();
    for (const [from, to] of moves) this.add(path, this.points(from, to));
    return path;
  }

  private shown(count: number, end: (move: number, side: 0 | 1) => number): Point[] {
    const [moves, { layout }] = [[] as Point[], this.brush];
    for (let move = 0; move < (count > FEW_MOVES && this.isFromAfar ? 0 : count); move++) {
      const [from, to] = [end(move, 0), end(move, 1)];
      if (from === NO_SQUARE || to === NO_SQUARE) continue;
      if (count <= FEW_MOVES || layout.isIn(this.near, from) || layout.isIn(this.near, to)) moves.push([from, to]);
    }
    return moves;
  }

  private stated(facts: Numbers): Point[] {
    return this.shown(facts.length / 4, (move, side) => squareIn(this.scene.problem, facts, 4 * move + 2 * side));
  }

  private listed(squares: Numbers): Point[] {
    return this.shown(squares.length / 2, (move, side) => at(squares, 2 * move + side));
  }

  /** The places in the route of the moves to draw. */
  private placesNear(total: number): Iterable<number> {
    if (total <= FEW_MOVES || this.brush.layout.isGraph) return Array(total).keys();
    const [places, steps] = [new Set<number>(), stepsOf(this.scene) as Int32Array];
    for (const square of this.brush.layout.squaresIn(this.near)) {
      const step = at(steps, square);
      if (step > 0) places.add(step - 1).add(step > 1 ? step - 2 : total - 1);
    }
    return places;
  }

  private route(): void {
    const [{ route }, { brush }, pace] = [this.scene, this, shadesPerStep(this.scene)];
    if (!route || (this.isFromAfar && !brush.layout.isGraph)) return;
    const [total, { squares }] = [movesIn(route), route];
    const made = Math.min(total, this.scene.made ?? total);
    const paths = Array.from({ length: SHADES }, () => new Path2D());
    for (const place of this.placesNear(total)) {
      if (place >= made) continue;
      const points = this.points(at(squares, place), at(squares, (place + 1) % squares.length));
      const drawn = points.length > 2 && made - place > 0.5 ? 3 : 1;
      const path = paths[Math.floor(place * pace)] as Path2D;
      this.add(path, place + 1 > made ? [...points.slice(0, drawn), this.positionAfter(squares, made)] : points);
    }
    // Round ends cost much, and show only on wide lines.
    brush.context.lineCap = this.width > 2 ? "round" : "butt";
    const width = this.scene.problem.kind === "zip" ? brush.pixels(0.36, 1) : this.width;
    paths.forEach((path, shade) => void brush.stroke(path, brush.colours.shades[shade] as string, width));
    brush.context.lineCap = "round";
  }

  private crossed(moves: Point[], colour: string): void {
    const [{ brush }, crosses] = [this, new Path2D()];
    for (const [from, to] of moves) {
      const [[x, y], [endX, endY]] = this.points(from, to) as [Point, Point];
      crosses.addPath(brush.cross((x + endX) / 2, (y + endY) / 2, brush.pixels(0.1, 2)));
    }
    brush.stroke(this.joined(moves), `${colour}99`, this.width / 2, [this.width, 2 * this.width]);
    brush.stroke(crosses, colour, this.width);
  }

  private arrows(moves: Point[], colour: string, width: number): void {
    const [{ brush }, heads] = [this, new Path2D()];
    if (moves.length > MOVES_IN_A_PATH) {
      for (let first = 0; first < moves.length; first += MOVES_IN_A_PATH) {
        this.arrows(moves.slice(first, first + MOVES_IN_A_PATH), colour, width);
      }
      return;
    }
    const [size, clearance] = [brush.pixels(0.22, 4), brush.pixels(0.32)];
    for (const [from, to] of moves) {
      const [[x, y], [endX, endY]] = this.points(from, to).slice(-2) as [Point, Point];
      const angle = Math.atan2(endY - y, endX - x);
      const [tipX, tipY] = [endX - clearance * Math.cos(angle), endY - clearance * Math.sin(angle)];
      heads.moveTo(tipX, tipY);
      for (const side of [-0.5, 0.5])
        heads.lineTo(tipX - size * Math.cos(angle + side), tipY - size * Math.sin(angle + side));
      heads.closePath();
    }
    brush.stroke(this.joined(moves), colour, width);
    brush.fill(heads, colour);
    brush.stroke(heads, colour, width / 2);
  }
}
