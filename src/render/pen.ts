// Drawing in the world's coordinates. They are turned into pixels here, since a canvas is too coarse for a map's.
import type { Point, Region } from '../engine/core/geometry/region.ts';
import { toScreen, type Camera } from './camera.ts';
import { FONT, type Palette } from './palette.ts';

/** `outline` and `dots` begin a path, which `fill`, `stroke` and `within` then use. */
export class Pen<Colours extends Palette = Palette> {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly camera: Camera,
    readonly colours: Colours,
  ) {
    context.lineJoin = context.lineCap = 'round';
  }

  /** Sizes a page's canvas to the camera, and clears it. */
  static on<Colours extends Palette>(canvas: HTMLCanvasElement, camera: Camera, colours: Colours): Pen<Colours> {
    const [width, height] = [camera.width, camera.height].map((size) =>
      Math.max(1, Math.round(size * devicePixelRatio)),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d')!;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    return new Pen(context, camera, colours);
  }

  pixelOf(point: Point): Point {
    return toScreen(this.camera, point);
  }

  outline(region: Region, isClosed = true): this {
    const { context } = this;
    context.beginPath();
    for (const ring of region) {
      ring.forEach((point, i) => {
        const { x, y } = this.pixelOf(point);
        context[i === 0 ? 'moveTo' : 'lineTo'](x, y);
      });
      if (isClosed) context.closePath();
    }
    return this;
  }

  dots(points: readonly Point[], pixels: number): this {
    this.context.beginPath();
    for (const { x, y } of points.map((point) => this.pixelOf(point))) {
      this.context.moveTo(x + pixels, y);
      this.context.arc(x, y, pixels, 0, 2 * Math.PI);
    }
    return this;
  }

  fill(colour: string): this {
    this.context.fillStyle = colour;
    this.context.fill('evenodd');
    return this;
  }

  stroke(colour: string, pixels: number, dashes: number[] = []): this {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: pixels });
    this.context.setLineDash(dashes);
    this.context.stroke();
    return this;
  }

  /** Draws within the present outline only. */
  within(draw: () => void, rule: CanvasFillRule = 'evenodd'): this {
    this.context.save();
    this.context.clip(rule);
    draw();
    this.context.restore();
    return this;
  }

  /** A few words on a pill, centred on a pixel. */
  badge(text: string, { x, y }: Point, colour: string, ink: string = this.colours.card): void {
    const { context } = this;
    Object.assign(context, { font: `600 10.5px ${FONT}`, textAlign: 'center', textBaseline: 'middle' });
    const width = Math.max(16, context.measureText(text).width + 9);
    context.beginPath();
    context.roundRect(x - width / 2, y - 8, width, 16, 8);
    this.fill(colour).context.fillStyle = ink;
    context.fillText(text, x, y + 0.5);
  }
}
