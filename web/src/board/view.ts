// A canvas that shows a scene, at most once a frame.

import { axesOf, NO_SQUARE } from "../squares";
import { AXIS_HEIGHT, axisWidth, paintAxes } from "./axes";
import { Brush } from "./brush";
import { Camera } from "./camera";
import { paintGround } from "./ground";
import { Layout } from "./layout";
import { Lines } from "./lines";
import type { Palette } from "./palette";
import { movesIn, type Scene } from "./scene";
import { paintTokens } from "./tokens";

/** Lines are drawn on squares of at least so many pixels. */
const LEAST_LINED = 5;
/** With more squares in view a frame is slow, so while the view moves the last one is moved in its place. */
const MOST_SQUARES_IN_MOTION = 1000;
/** An animation has no such last frame, and with more squares in view it goes without lines. */
const MOST_SQUARES_ANIMATED = 4000;
const MS_UNTIL_AT_REST = 140;

export class View {
  readonly camera = new Camera();
  layout: Layout;
  /** The keyboard's square, while it shows. */
  cursor = NO_SQUARE;
  private frame: number | undefined;
  private motion: number | undefined;
  private readonly still = {
    image: document.createElement("canvas"),
    scene: undefined as unknown,
    x: 0,
    y: 0,
    scale: 1,
  };

  constructor(
    readonly canvas: HTMLCanvasElement,
    public scene: Scene,
    private colours: Palette,
    private readonly hasAxes: boolean,
    private readonly onPaint: (view: View) => void,
  ) {
    this.layout = new Layout(scene.problem);
  }

  show(scene: Scene, colours: Palette): void {
    const isAnimated = scene.route !== undefined && scene.route === this.scene.route && scene.made !== this.scene.made;
    [this.scene, this.colours, this.layout] = [scene, colours, new Layout(scene.problem)];
    this.measure();
    if (isAnimated) this.move();
  }

  measure(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const hasAxes = this.hasAxes && !this.layout.isGraph;
    const [side, foot] = hasAxes ? [axisWidth(this.scene.problem), AXIS_HEIGHT] : [2, 2];
    this.camera.frame(this.layout, { left: side, top: 4, right: clientWidth - side / 2, bottom: clientHeight - foot });
    this.repaint();
  }

  /** The squares are too small for lines, and to aim at. */
  get isFromAfar(): boolean {
    return this.camera.scale < LEAST_LINED;
  }

  /** The square at a point of the canvas. */
  squareAt(x: number, y: number): number {
    const { left, top, right, bottom } = this.camera.port;
    const isInside = x >= left && x <= right && y >= top && y <= bottom;
    return isInside ? this.layout.squareAt(this.camera.boardX(x), this.camera.boardY(y)) : NO_SQUARE;
  }

  /** To be called after each change of the camera. */
  move(): void {
    clearTimeout(this.motion);
    this.motion = window.setTimeout(() => {
      this.motion = undefined;
      this.repaint();
    }, MS_UNTIL_AT_REST);
    this.repaint();
  }

  repaint(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      this.paint();
    });
  }

  private paint(): void {
    const { canvas, camera, scene, still } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    const context = canvas.getContext("2d");
    if (!context || !width || !height) return;
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    const brush = new Brush(context, this.layout, camera, this.colours);
    const { left, top, right, bottom } = camera.port;
    const patches = this.layout.patches(camera.view);
    const inView = patches.reduce((sum, patch) => sum + (patch.right - patch.left) * (patch.bottom - patch.top), 0);
    const [isTiny, isCrowded] = [this.isFromAfar, inView > MOST_SQUARES_IN_MOTION];
    const hasStandIn = still.scene === scene || inView > MOST_SQUARES_ANIMATED;
    const isHurried = !isTiny && isCrowded && hasStandIn && this.motion !== undefined;
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    paintGround(brush, scene, isTiny || isHurried);
    if (isHurried && still.scene === scene) this.paintStill(context);
    else this.paintDetail(brush, isTiny || isHurried);
    context.restore();
    if (isCrowded && !isTiny && this.motion === undefined) this.keepStill();
    if (this.hasAxes) paintAxes(brush, scene.problem, scene.axes ?? axesOf(scene.problem));
    this.onPaint(this);
  }

  private paintDetail(brush: Brush, isFromAfar: boolean): void {
    const [{ scene }, { route }] = [this, this.scene];
    const lines = new Lines(brush, scene, isFromAfar);
    lines.paint();
    paintTokens(brush, scene, this.cursor, isFromAfar);
    if (scene.hasPiece && route?.squares.length) {
      brush.piece(...lines.positionAfter(route.squares, Math.min(movesIn(route), scene.made ?? Infinity)));
    }
  }

  private keepStill(): void {
    const [{ canvas, camera, scene }, { image }] = [this, this.still];
    [image.width, image.height] = [canvas.width, canvas.height];
    image.getContext("2d")?.drawImage(canvas, 0, 0);
    Object.assign(this.still, { scene, x: camera.x, y: camera.y, scale: camera.scale });
  }

  private paintStill(context: CanvasRenderingContext2D): void {
    const [{ camera }, { image, x, y, scale }] = [this, this.still];
    const [factor, size] = [camera.scale / scale, camera.scale / scale / devicePixelRatio];
    context.imageSmoothingEnabled = true;
    context.drawImage(image, camera.x - x * factor, camera.y - y * factor, image.width * size, image.height * size);
  }
}
