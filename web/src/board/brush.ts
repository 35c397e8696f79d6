// Shapes on squares. Sizes are in squares, with a least size in pixels.

import { KNIGHT } from "../ui/knight";
import type { Camera } from "./camera";
import { type Layout, SIDE_OF_A_HEXAGON } from "./layout";
import type { Palette } from "./palette";

const LONGEST_CAPTION = 16;
const CORNERS = [
  [1, -1],
  [1, 1],
  [0, 2],
  [-1, 1],
  [-1, -1],
] as const;

const knight = new Path2D(KNIGHT);

export class Brush {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly layout: Layout,
    readonly camera: Camera,
    readonly colours: Palette,
  ) {
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "alphabetic";
  }

  x(square: number): number {
    return this.camera.x + this.layout.x(square) * this.camera.scale;
  }

  y(square: number): number {
    return this.camera.y + this.layout.y(square) * this.camera.scale;
  }

  pixels(squares: number, least = 0): number {
    return Math.max(least, squares * this.camera.scale);
  }

  stroke(path: Path2D, colour: string, width: number, dashes: number[] = []): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.setLineDash(dashes);
    this.context.stroke(path);
  }

  fill(path: Path2D, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill(path);
  }

  circle(square: number, radius: number, least = 0): Path2D {
    const path = new Path2D();
    path.arc(this.x(square), this.y(square), this.pixels(radius, least), 0, 2 * Math.PI);
    return path;
  }

  frame(square: number, half: number, least = 0): Path2D {
    const [path, side] = [new Path2D(), this.pixels(half, least)];
    if (this.layout.isHexagonal) this.addHexagon(path, square, side);
    else path.roundRect(this.x(square) - side, this.y(square) - side, 2 * side, 2 * side, side / 5);
    return path;
  }

  /** `half` is half of its width in pixels. */
  addHexagon(path: Path2D, square: number, half: number): void {
    const [x, y, rise] = [this.x(square), this.y(square), half * SIDE_OF_A_HEXAGON];
    path.moveTo(x, y - 2 * rise);
    for (const [right, down] of CORNERS) path.lineTo(x + right * half, y + down * rise);
    path.closePath();
  }

  /** The side that two cells share. */
  addSide(path: Path2D, one: number, other: number): void {
    const [x, y, right, down] = [this.x(one), this.y(one), this.x(other) - this.x(one), this.y(other) - this.y(one)];
    const half = (this.layout.isHexagonal ? SIDE_OF_A_HEXAGON : 1) / 2;
    path.moveTo(x + right / 2 + half * down, y + down / 2 - half * right);
    path.lineTo(x + right / 2 - half * down, y + down / 2 + half * right);
  }

  cross(x: number, y: number, arm: number): Path2D {
    return new Path2D(`M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`);
  }

  text(text: string, x: number, y: number, size: number, colour: string, weight = 500): void {
    this.context.font = `${weight} ${size}px system-ui, sans-serif`;
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y + size * 0.36);
  }

  /** As large as `size`, or as fits in `width`. Nothing is written that would be too small to read. */
  label(square: number, text: string, size: number, width: number, colour: string, weight?: number): void {
    const fitting = this.pixels(Math.min(size, width / (0.62 * text.length)));
    if (fitting >= 6.5) this.text(text, this.x(square), this.y(square), fitting, colour, weight);
  }

  /** A name under a square, on a patch of paper so that lines do not cross it. */
  caption(square: number, text: string, colour: string): void {
    const [{ context }, size] = [this, Math.min(16, this.pixels(0.3, 9))];
    const [x, y, letters] = [this.x(square), this.y(square) + this.pixels(0.34) + 0.7 * size, [...text]];
    const shown = letters.length > LONGEST_CAPTION ? `${letters.slice(0, LONGEST_CAPTION).join("")}…` : text;
    context.font = `500 ${size}px system-ui, sans-serif`;
    const { width } = context.measureText(shown);
    context.fillStyle = `${this.colours.paper}cc`;
    context.fillRect(x - width / 2 - 1, y - size / 2, width + 2, size);
    this.text(shown, x, y, size, colour);
  }

  piece(x: number, y: number): void {
    const [{ context, colours }, size] = [this, this.pixels(0.82, 18)];
    context.save();
    context.translate(x - size / 2, y - size / 2);
    context.scale(size / 24, size / 24);
    this.stroke(knight, colours.paper, 2.5);
    this.fill(knight, colours.ink);
    context.restore();
  }
}
