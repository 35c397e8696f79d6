import type { Problem } from "../engine/types";
import { type Axes, columnName, rowName } from "../squares";
import type { Brush } from "./brush";

const SIZE = 12;

/** The room that the names of the rows take. */
export function axisWidth(problem: Problem): number {
  return 10 + 8 * String(problem.rows).length;
}

export const AXIS_HEIGHT = 22;

/** The least of 1, 2, 5, 10, 20 and so on that is as large. */
function roundedUp(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
}

/** Beside each panel, or along the edge of the view where the panel goes on past that. */
export function paintAxes(brush: Brush, problem: Problem, axes: Axes): void {
  const { camera, layout, colours } = brush;
  if (layout.layers > 1 && camera.scale < 2 * SIZE) return;
  const everyRow = roundedUp((1.4 * SIZE) / camera.scale);
  const everyColumn = roundedUp((6 + 8 * columnName(axes, problem.columns).length) / camera.scale);
  const { port } = camera;
  for (const { x, y, firstRow, left, top, right, bottom } of layout.patches(camera.view)) {
    const edge = Math.max(port.left, camera.x + x * camera.scale) - axisWidth(problem) / 2;
    const foot =
      Math.min(port.bottom, camera.y + (layout.isHexagonal ? layout.height : y + layout.panelRows) * camera.scale) +
      AXIS_HEIGHT / 2;
    for (let row = Math.ceil((top + 1) / everyRow) * everyRow; row <= bottom; row += everyRow) {
      const middle = brush.y((firstRow + row - 1) * layout.columns);
      if (middle < port.top || middle > port.bottom) continue;
      brush.text(rowName(problem, axes, firstRow + row), edge, middle, SIZE, colours.faintInk);
    }
    for (let column = Math.ceil((left + 1) / everyColumn) * everyColumn; column <= right; column += everyColumn) {
      const middle = brush.x((firstRow + layout.panelRows - 1) * layout.columns + column - 1);
      if (middle < port.left || middle > port.right) continue;
      brush.text(columnName(axes, column), middle, foot, SIZE, colours.faintInk);
    }
  }
}
