// Mouse, pen and fingers on a board.

import { NO_SQUARE } from "../squares";
import type { View } from "./view";

/** A press that strays no further is a tap. */
const PIXELS_OF_A_TAP = 7;
const ZOOM_OF_A_TAP = 5;
/** In squares. A diagonal passes the squares beside it at twice this from their centres. */
const RADIUS_OF_A_CENTRE = 0.38;

/** A drag over the squares. */
export interface Stroke {
  /** A square counts only when the pointer comes near its centre, so that a path can cut corners. */
  keepsToCentres?: boolean;
  /** The squares that the pointer has passed since it was last heard of, the present one last. */
  extend(squares: number[]): void;
  end(): void;
  cancel(): void;
}

export interface Actions {
  tap?(square: number): void;
  /** Without a stroke, a drag pans. */
  stroke?(first: number): Stroke | undefined;
  /** A key that the board has no use for. Returns whether it meant something. */
  key?(square: number, key: string): boolean;
}

type Point = { x: number; y: number };

export function listenToPointers(view: View, actions: () => Actions, zooms: boolean, signal: AbortSignal): void {
  const { canvas, camera } = view;
  const pointers = new Map<number, Point>();
  let [pressed, stroke] = [undefined as Point | undefined, undefined as Stroke | undefined];

  const pointOf = (event: MouseEvent): Point => {
    const corner = canvas.getBoundingClientRect();
    return { x: event.clientX - corner.left, y: event.clientY - corner.top };
  };

  const isOutOfReach = (): boolean => zooms && view.isFromAfar;

  const passed = (from: Point, to: Point): number[] => {
    const samples = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (camera.scale / 4)) || 1;
    const along = (_: unknown, sample: number): number => {
      const [x, y] = [
        from.x + ((to.x - from.x) * (sample + 1)) / samples,
        from.y + ((to.y - from.y) * (sample + 1)) / samples,
      ];
      const square = view.squareAt(x, y);
      const astray = Math.hypot(camera.boardX(x) - view.layout.x(square), camera.boardY(y) - view.layout.y(square));
      return stroke?.keepsToCentres && astray > RADIUS_OF_A_CENTRE ? NO_SQUARE : square;
    };
    return Array.from({ length: samples }, along).filter((square) => square !== NO_SQUARE);
  };

  const pinch = (before: Point, now: Point, other: Point): void => {
    const spread = (point: Point): number => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    camera.pan((now.x - before.x) / 2, (now.y - before.y) / 2);
    camera.zoom(spread(now) / spread(before), (now.x + other.x) / 2, (now.y + other.y) / 2);
  };

  const down = (event: PointerEvent): void => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    stroke?.cancel();
    stroke = undefined;
    pressed = pointers.size === 1 && event.button === 0 ? pointOf(event) : undefined;
  };

  const move = (event: PointerEvent): void => {
    const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!before) return;
    if (pressed) {
      if (Math.hypot(now.x - pressed.x, now.y - pressed.y) <= PIXELS_OF_A_TAP) return;
      const first = view.squareAt(pressed.x, pressed.y);
      stroke = first === NO_SQUARE || isOutOfReach() ? undefined : actions().stroke?.(first);
      pressed = undefined;
    }
    pointers.set(event.pointerId, now);
    if (stroke) stroke.extend(passed(before, now));
    else if (zooms) {
      const other = [...pointers.values()].find((point) => point !== now);
      if (other) pinch(before, now, other);
      else camera.pan(now.x - before.x, now.y - before.y);
      view.move();
    }
  };

  const up = (event: PointerEvent): void => {
    if (!pointers.delete(event.pointerId)) return;
    const [square, ended] = [pressed ? view.squareAt(pressed.x, pressed.y) : NO_SQUARE, stroke];
    [pressed, stroke] = [undefined, undefined];
    if (event.type === "pointercancel") ended?.cancel();
    else if (ended) ended.end();
    else if (square !== NO_SQUARE && isOutOfReach()) {
      camera.zoom(ZOOM_OF_A_TAP, pointOf(event).x, pointOf(event).y);
      view.move();
    } else if (square !== NO_SQUARE) actions().tap?.(square);
  };

  const wheel = (event: WheelEvent): void => {
    const [before, { x, y }] = [camera.scale, pointOf(event)];
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as a slow wheel with Ctrl.
    camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), x, y);
    if (camera.scale === before && !camera.isZoomed) return;
    event.preventDefault();
    view.move();
  };

  canvas.addEventListener("pointerdown", down, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", up, { signal });
  canvas.addEventListener("pointercancel", up, { signal });
  if (zooms) canvas.addEventListener("wheel", wheel, { signal, passive: false });
}
