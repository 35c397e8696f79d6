import { effect, type ReadonlySignal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../engine/types";
import { areaOf, indexOf, NO_SQUARE, pairOf } from "../squares";
import { IconButton } from "../ui/buttons";
import { clamp } from "./camera";
import { type Actions, listenToPointers } from "./gestures";
import { palette } from "./palette";
import { inWords, type Scene } from "./scene";
import { View } from "./view";

/** On squares of fewer pixels the buttons for zooming are offered. */
const SMALL_SQUARE = 28;
const ZOOM_STEP = 1.6;
const ZOOM_KEYS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

interface Props {
  label: string;
  /** The same signal for as long as the board is shown. */
  scene: ReadonlySignal<Scene | undefined>;
  actions?: Actions;
  /** A small board has no axes and no zoom. */
  isSmall?: boolean;
}

function shifted(problem: Problem, square: number, [down, right]: [number, number], times: number): number {
  const [row, column] = pairOf(problem, square);
  return indexOf(
    problem,
    clamp(row + down * times, 1, problem.rows),
    clamp(column + right * times, 1, problem.columns),
  );
}

export function Board({ label, scene, actions = {}, isSmall = false }: Props): VNode {
  const [canvas, view, cursor] = [useRef<HTMLCanvasElement>(null), useRef<View>(null), useRef(0)];
  const [spoken, offersZoom, isFar, help] = [useSignal(""), useSignal(false), useSignal(false), useId()];
  const latest = useRef(actions);
  latest.current = actions;

  const showCursor = (isShown: boolean): void => {
    const shown = view.current;
    if (!shown) return;
    cursor.current = Math.min(cursor.current, areaOf(shown.scene.problem) - 1);
    shown.cursor = isShown ? cursor.current : NO_SQUARE;
    spoken.value = isShown ? inWords(shown.scene, cursor.current) : "";
    shown.repaint();
  };

  useLayoutEffect(() => {
    const [element, ending] = [canvas.current as HTMLCanvasElement, new AbortController()];
    const painted = ({ camera, isFromAfar }: View): void => {
      isFar.value = !isSmall && isFromAfar;
      offersZoom.value = !isSmall && (camera.isZoomed || camera.scale < SMALL_SQUARE);
      element.dataset.camera = [camera.scale, camera.x, camera.y].join();
    };
    const tap = (square: number): void => {
      cursor.current = square;
      showCursor(false);
      latest.current.tap?.(square);
    };
    const stopShowing = effect(() => {
      const [now, colours] = [scene.value, palette.value];
      if (!now) return;
      if (!view.current) {
        view.current = new View(element, now, colours, !isSmall, painted);
        listenToPointers(view.current, () => ({ ...latest.current, tap }), !isSmall, ending.signal);
      }
      view.current.show(now, colours);
      showCursor(view.current.cursor !== NO_SQUARE);
    });
    const sizes = new ResizeObserver(() => view.current?.measure());
    sizes.observe(element);
    return () => {
      stopShowing();
      sizes.disconnect();
      ending.abort();
    };
  }, []);

  const zoom = (factor: number): void => {
    const shown = view.current;
    if (!shown) return;
    shown.camera.zoom(factor);
    if (shown.cursor !== NO_SQUARE) shown.camera.reveal(shown.layout.x(shown.cursor), shown.layout.y(shown.cursor));
    shown.move();
  };

  const press = (event: KeyboardEvent): void => {
    const [shown, arrow, factor] = [view.current, ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (!shown || event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      cursor.current = shifted(shown.scene.problem, cursor.current, arrow, event.shiftKey ? 10 : 1);
      shown.camera.reveal(shown.layout.x(cursor.current), shown.layout.y(cursor.current));
      if (shown.camera.isZoomed) shown.move();
    } else if (factor && !isSmall) zoom(factor);
    else if (event.key === "Enter" || event.key === " ") actions.tap?.(cursor.current);
    else if (!actions.key?.(cursor.current, event.key)) return;
    event.preventDefault();
    showCursor(true);
  };

  return (
    <div class={isSmall ? "board small" : "board"}>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it passes the arrow keys through a screen reader */}
      <canvas
        ref={canvas}
        role="application"
        aria-roledescription="board"
        aria-label={label}
        aria-describedby={help}
        tabIndex={0}
        onKeyDown={press}
        onFocus={(event) => showCursor(event.currentTarget.matches(":focus-visible"))}
        onBlur={() => showCursor(false)}
      />
      <p id={help} hidden>
        The arrow keys go from square to square, ten at a time with Shift. Enter chooses a square. Plus and minus zoom.
      </p>
      <p class="unseen" aria-live="polite">
        {spoken}
      </p>
      {isFar.value && <p class="afar">From afar, a square has the colour of its step. Tap to zoom in.</p>}
      {offersZoom.value && (
        <div class="zoom">
          <IconButton icon="plus" label="Zoom in" onClick={() => zoom(ZOOM_STEP)} />
          <IconButton icon="minus" label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)} />
          <IconButton icon="fit" label="Show the whole board" onClick={() => zoom(0)} />
        </div>
      )}
    </div>
  );
}
