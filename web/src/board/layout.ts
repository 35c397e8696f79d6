// Where the squares stand, in units of one square: a panel for each layer, or a graph's vertices where the engine puts them.

import type { Problem } from "../engine/types";
import { cached, NO_SQUARE } from "../squares";

/** The room round a graph for the names of its vertices. */
const RIM = 1.2;
/** Hexagons are 1 wide. This is the length of a side, and rows are one and a half of those apart. */
export const SIDE_OF_A_HEXAGON = Math.sqrt(1 / 3);

const spanOf = cached((places: Problem["places"]): [number, number] =>
  places.reduce(([right, bottom], [x, y]) => [Math.max(right, x), Math.max(bottom, y)], [0, 0]),
);

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What is in view of a panel: its corner, its first row on the whole board, and ranges from 0 within it. */
export interface Patch extends Box {
  x: number;
  y: number;
  layer: number;
  firstRow: number;
}

export class Layout {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly panelRows: number;
  readonly layers: number;
  readonly isGraph: boolean;
  readonly isHexagonal: boolean;
  readonly rowHeight: number;
  /** The same for boards that look alike. */
  readonly key: string;
  private readonly places: Problem["places"];
  private readonly across: number;
  private readonly gap: number;

  constructor({ rows, columns, layers, isGraph, isHexagonal, places }: Problem) {
    this.columns = columns;
    this.layers = layers;
    this.panelRows = rows / layers;
    this.key = [rows, columns, layers, isGraph, isHexagonal].join();
    this.isGraph = isGraph;
    this.isHexagonal = isHexagonal;
    this.rowHeight = isHexagonal ? 1.5 * SIDE_OF_A_HEXAGON : 1;
    this.places = places;
    this.across = Math.min(layers, Math.max(1, Math.round(Math.sqrt((1.5 * layers * this.panelRows) / columns))));
    this.gap = Math.ceil(Math.min(this.panelRows, columns) / 10);
    const length = (count: number, side: number): number => count * (side + this.gap) - this.gap;
    this.width = isGraph ? spanOf(places)[0] + 2 * RIM : length(this.across, columns);
    this.height = isGraph ? spanOf(places)[1] + 2 * RIM : length(Math.ceil(layers / this.across), this.panelRows);
    if (isHexagonal) [this.width, this.height] = [columns + 0.5, (1.5 * rows + 0.5) * SIDE_OF_A_HEXAGON];
  }

  layerOf(square: number): number {
    return Math.floor(square / (this.columns * this.panelRows));
  }

  /** Of a square's centre. */
  x(square: number): number {
    if (this.isGraph) return (this.places[square]?.[0] ?? 0) + RIM;
    const shift = this.isHexagonal ? (Math.floor(square / this.columns) % 2) / 2 : 0;
    return this.panelX(this.layerOf(square)) + (square % this.columns) + 0.5 + shift;
  }

  y(square: number): number {
    if (this.isGraph) return (this.places[square]?.[1] ?? 0) + RIM;
    if (this.isHexagonal) return Math.floor(square / this.columns) * this.rowHeight + SIDE_OF_A_HEXAGON;
    return this.panelY(this.layerOf(square)) + (Math.floor(square / this.columns) % this.panelRows) + 0.5;
  }

  squareAt(x: number, y: number): number {
    if (this.isGraph || this.isHexagonal) {
      const distance = (square: number): number => Math.hypot(x - this.x(square), y - this.y(square));
      const near = this.squaresIn({ left: x, top: y, right: x, bottom: y }).filter(
        (square) => this.isGraph || distance(square) <= SIDE_OF_A_HEXAGON,
      );
      return near.sort((one, other) => distance(one) - distance(other))[0] ?? NO_SQUARE;
    }
    const [patch] = this.patches({ left: x, top: y, right: Math.floor(x) + 1, bottom: Math.floor(y) + 1 });
    return patch ? (patch.firstRow + patch.top) * this.columns + patch.left : NO_SQUARE;
  }

  patches(view: Box): Patch[] {
    const patches: Patch[] = [];
    for (let layer = 0; layer < (this.isGraph ? 0 : this.layers); layer++) {
      const [x, y] = [this.panelX(layer), this.panelY(layer)];
      // A hexagon reaches into the places of the next row and column.
      const reach = this.isHexagonal ? 1 : 0;
      const left = Math.max(0, Math.floor(view.left - x) - reach);
      const top = Math.max(0, Math.floor((view.top - y) / this.rowHeight) - reach);
      const right = Math.min(this.columns, Math.ceil(view.right - x));
      const bottom = Math.min(this.panelRows, Math.ceil((view.bottom - y) / this.rowHeight));
      if (left < right && top < bottom) {
        patches.push({ x, y, layer, firstRow: layer * this.panelRows, left, top, right, bottom });
      }
    }
    return patches;
  }

  squaresIn(view: Box): number[] {
    const squares: number[] = [];
    for (let vertex = 0; vertex < (this.isGraph ? this.columns : 0); vertex++) {
      if (this.isIn(view, vertex)) squares.push(vertex);
    }
    for (const { firstRow, left, top, right, bottom } of this.patches(view)) {
      for (let row = firstRow + top; row < firstRow + bottom; row++) {
        for (let column = left; column < right; column++) squares.push(row * this.columns + column);
      }
    }
    return squares;
  }

  isIn(view: Box, square: number): boolean {
    const [x, y] = [this.x(square), this.y(square)];
    return x > view.left - 0.5 && x < view.right + 0.5 && y > view.top - 0.5 && y < view.bottom + 0.5;
  }

  private panelX(layer: number): number {
    return (layer % this.across) * (this.columns + this.gap);
  }

  private panelY(layer: number): number {
    return Math.floor(layer / this.across) * (this.panelRows + this.gap);
  }
}
