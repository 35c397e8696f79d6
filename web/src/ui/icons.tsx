import type { VNode } from "preact";

/** Strokes on 24 by 24. */
const ICONS = {
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  restart: "M7 6v12M18 6l-7 6 7 6z",
  play: "M8 5.5v13l10-6.5z",
  pause: "M9 6v12M15 6v12",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h2",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  warning: "M12 6v7.5M12 17.5v.5",
  bulb: "M9.5 17h5M10.5 20.5h3M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5",
  save: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 20h14",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  about: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v6M12 7.5v.2",
  pan: "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
  hole: "M5 5h14v14H5zM5 12l7-7M5 19L19 5M12 19l7-7",
  move: "M6 19L18 6M11.5 6H18v6.5",
  edge: "M6 18L18 6M5 17h2v2H5zM17 5h2v2h-2z",
  waypoint: "M7 21V4M7 5h11l-3 4 3 4H7",
  start: "M12 4.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM12 11.9v.2",
  end: "M5 5h14v14H5zM12 11.9v.2",
  clue: "M10 4L8 20M16 4l-2 16M5 9h15M4 15h15",
  erase: "M9 19l-5-5L14 4l6 6-9 9zM9 19h11M9 9l6 6",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
