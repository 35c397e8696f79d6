// Which part of the board is in view. Pixels are those of CSS.

import type { Box, Layout } from "./layout";

const LARGEST_FITTED_SQUARE = 130;
const LARGEST_ZOOMED_SQUARE = 90;

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export class Camera {
  /** The side of a square, and where the board's top left corner is. */
  scale = 1;
  x = 0;
  y = 0;
  /** The part of the canvas that the board may cover. The axes have the rest. */
  port: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  private extent = { width: 1, height: 1, key: "" };
  private fitted = 1;

  /** Keeps the view if the board looks as before and was zoomed into, and otherwise shows it whole. */
  frame(layout: Layout, port: Box): void {
    const isKept = this.extent.key === layout.key && this.isZoomed;
    this.extent = layout;
    this.port = port;
    const [width, height] = [port.right - port.left, port.bottom - port.top];
    this.fitted = clamp(Math.min(width / layout.width, height / layout.height), 1e-5, LARGEST_FITTED_SQUARE);
    this.zoom(isKept ? 1 : 0);
  }

  get isZoomed(): boolean {
    return this.scale > this.fitted * 1.001;
  }

  /** In squares. */
  get view(): Box {
    const { left, top, right, bottom } = this.port;
    return { left: this.boardX(left), top: this.boardY(top), right: this.boardX(right), bottom: this.boardY(bottom) };
  }

  boardX(pixel: number): number {
    return (pixel - this.x) / this.scale;
  }

  boardY(pixel: number): number {
    return (pixel - this.y) / this.scale;
  }

  /** What is at (x, y) stays there. A factor of 0 shows the whole board. */
  zoom(factor: number, x = (this.port.left + this.port.right) / 2, y = (this.port.top + this.port.bottom) / 2): void {
    const [before, most] = [this.scale, Math.max(this.fitted, LARGEST_ZOOMED_SQUARE)];
    this.scale = clamp(before * factor, this.fitted, most);
    this.pan((x - this.x) * (1 - this.scale / before), (y - this.y) * (1 - this.scale / before));
  }

  /** The board may have as much room beside it as when it is whole. With less, zooming would drag it from the pointer. */
  pan(right: number, down: number): void {
    const place = (wanted: number, squares: number, first: number, last: number): number => {
      const margin = (last - first - squares * this.fitted) / 2;
      return clamp(wanted, last - margin - squares * this.scale, first + margin);
    };
    this.x = place(this.x + right, this.extent.width, this.port.left, this.port.right);
    this.y = place(this.y + down, this.extent.height, this.port.top, this.port.bottom);
  }

  /** Pans no further than it takes to show a point and the squares round it. */
  reveal(x: number, y: number): void {
    const { left, top, right, bottom } = this.view;
    const shift = (point: number, first: number, last: number): number =>
      (clamp(point, first + 1.5, last - 1.5) - point) * this.scale;
    this.pan(shift(x, left, right), shift(y, top, bottom));
  }
}
