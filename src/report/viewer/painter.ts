// Draws a plan on any 2D canvas: Node's for heatmap.png, and the browser's for the report.
import { areaOf } from '../../engine/core/geometry/region.ts';
import { regionFrom } from '../../engine/measure/frame.ts';
import type { Position, Rings } from '../../engine/simulation/api.ts';
import { FONT, type Palette } from '../palette.ts';
import type { Feature, Scene } from '../scene.ts';

/** A part of the plan in a box of pixels: the plan's (x, y) is drawn at (left + scale × x, bottom − scale × y). */
export interface Camera {
  floor: number;
  scale: number;
  left: number;
  bottom: number;
  width: number;
  height: number;
}

/** In pixels. */
export type Box = [left: number, top: number, right: number, bottom: number];

export const overlap = (a: Box, b: Box): boolean => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** The roles of objects, other than hazards. */
export const THINGS = ['solid', 'open', 'exit', 'shut exit'] as const;

/** Pixels. */
const LONGEST_BAR = 130;

/** The greatest of 1, 2 or 5 times a power of ten that does not exceed `longest`. */
export function roundLength(longest: number): number {
  const decade = 10 ** Math.floor(Math.log10(longest));
  return [5, 2].map((times) => times * decade).find((length) => length <= longest) ?? decade;
}

export class Painter {
  private readonly walkable: Rings;
  private readonly visible: Feature[];
  private readonly dotRadius: number;

  constructor(
    readonly context: CanvasRenderingContext2D,
    private readonly scene: Scene,
    readonly camera: Camera,
    readonly palette: Palette,
  ) {
    const { floor, scale, width, height } = camera;
    this.walkable = scene.floors[floor].walkable;
    this.dotRadius = Math.min(5, Math.max(1, 0.3 * scale));
    this.visible = scene.features.filter(
      (feature) => feature.floor === floor && overlap(this.boxOf(feature), [0, 0, width, height]),
    );
  }

  /** The floor and the areas, which lie under traces and people. */
  ground(): void {
    const { palette, walkable } = this;
    this.outline(walkable.filter((ring) => areaOf(regionFrom([ring])) > 0));
    this.fill(palette.obstacle);
    this.outline(walkable);
    this.fill(palette.floor);
    for (const area of this.withRole('area')) {
      this.outline(area.shape);
      this.fill(`${palette.area}14`);
    }
    for (const stairs of this.withRole('stairs')) {
      this.outline(stairs.shape);
      this.fill(palette.floor);
      this.stroke(palette.wall, 1);
      this.treads(stairs);
    }
  }

  clipToFloor(): void {
    this.outline([...this.walkable, ...this.withRole('stairs').flatMap(({ shape }) => shape)]);
    this.context.clip();
  }

  traces(shownAges: readonly boolean[]): void {
    const { context, camera } = this;
    const shown = this.scene.traces.filter((trace) => trace.floor === camera.floor && shownAges[trace.age]);
    context.globalAlpha = Math.min(0.85, Math.max(0.35, 7 / Math.sqrt(shown.length)));
    for (const { age, points } of shown) {
      context.beginPath();
      for (let i = 0; i < points.length; i += 2)
        context[i === 0 ? 'moveTo' : 'lineTo'](...this.pixelOf([points[i], points[i + 1]]));
      this.stroke(this.palette.ages[age], shown.length > 60 ? 1 : 1.5);
    }
    context.globalAlpha = 1;
  }

  /** Walls, objects and measures. */
  features(): void {
    const { palette } = this;
    const weight = Math.min(1.6, Math.max(0.6, this.camera.scale / 10));
    for (const area of this.withRole('area')) {
      this.outline(area.shape);
      this.stroke(`${palette.area}99`, 1, [4, 3]);
    }
    this.outline(this.walkable);
    this.stroke(palette.wall, weight);
    for (const thing of this.withRole(...THINGS)) this.thing(thing, 0.7 * weight);
    for (const { shape } of this.withRole('hazard')) {
      this.outline(shape);
      this.fill(`${palette.hazard}55`);
      this.stroke(palette.hazard, 2);
    }
    for (const { shape } of this.withRole('measuring area')) {
      this.outline(shape);
      this.stroke(palette.measure, 1.5, [6, 4]);
    }
    for (const { shape } of this.withRole('line')) {
      this.outline(shape);
      this.stroke(palette.measure, 2.5);
      for (const end of shape[0]) {
        this.dot(end, 3);
        this.fill(palette.measure);
      }
    }
  }

  scaleBar(): void {
    const { context, camera, palette } = this;
    const metres = roundLength(LONGEST_BAR / camera.scale);
    const [left, y] = [Math.max(14, camera.left), Math.min(camera.height - 10, camera.bottom + 30)];
    const right = left + metres * camera.scale;
    context.beginPath();
    context.moveTo(left, y - 4);
    context.lineTo(left, y);
    context.lineTo(right, y);
    context.lineTo(right, y - 4);
    this.stroke(palette.muted, 1.2);
    context.font = `11px ${FONT}`;
    context.textAlign = 'left';
    context.textBaseline = 'middle';
    context.fillStyle = palette.muted;
    context.fillText(`${Number(metres.toPrecision(1))} m`, right + 6, y - 2);
  }

  /** Of those in sight. */
  withRole(...roles: Feature['role'][]): Feature[] {
    return this.visible.filter(({ role }) => roles.includes(role));
  }

  pixelOf([x, y]: Position): Position {
    const { left, bottom, scale } = this.camera;
    return [left + scale * x, bottom - scale * y];
  }

  boxOf({ shape, at }: Feature): Box {
    const reach = shape.length > 0 ? 0 : this.dotRadius + 1;
    const [x, y] = this.pixelOf(at);
    let box: Box = [x - reach, y - reach, x + reach, y + reach];
    for (const [u, v] of shape.flat().map((point) => this.pixelOf(point)))
      box = [Math.min(box[0], u), Math.min(box[1], v), Math.max(box[2], u), Math.max(box[3], v)];
    return box;
  }

  /** This and `dot` begin a path, for `fill` and `stroke`. */
  outline(rings: Rings): void {
    const { context } = this;
    context.beginPath();
    for (const ring of rings) {
      ring.forEach((point, i) => context[i === 0 ? 'moveTo' : 'lineTo'](...this.pixelOf(point)));
      context.closePath();
    }
  }

  dot(at: Position, radius: number): void {
    this.context.beginPath();
    this.context.arc(...this.pixelOf(at), radius, 0, 2 * Math.PI);
  }

  fill(colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill();
  }

  private stroke(colour: string, width: number, dashes: number[] = []): void {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.lineJoin = 'round';
    context.setLineDash(dashes);
    context.stroke();
    context.setLineDash([]);
  }

  private thing({ role, shape, at }: Feature, weight: number): void {
    const { palette } = this;
    const isPoint = shape.length === 0;
    if (isPoint) this.dot(at, this.dotRadius);
    else this.outline(shape);
    if (role === 'exit') this.fill(`${palette.exit}cc`);
    else if (isPoint) this.fill(palette.ink);
    else this.fill(role === 'open' ? `${palette.solid}55` : palette.solid);
    if (role === 'shut exit') this.stroke(palette.hazard, 2);
    else this.stroke(isPoint ? palette.floor : palette.wall, weight);
  }

  /** Within the present path. */
  private treads(stairs: Feature): void {
    const { context } = this;
    const [left, top, right, bottom] = this.boxOf(stairs);
    const [gap, wide] = [Math.max(4, 0.3 * this.camera.scale), right - left > bottom - top];
    context.save();
    context.clip();
    context.beginPath();
    for (let at = wide ? left : top; at < (wide ? right : bottom); at += gap) {
      context.moveTo(wide ? at : left, wide ? top : at);
      context.lineTo(wide ? at : right, wide ? bottom : at);
    }
    this.stroke(this.palette.solid, 1);
    context.restore();
  }
}
