// heatmap.png: every floor with its traces, side by side.
import { createCanvas } from '@napi-rs/canvas';
import { paintFloor, paintThings } from '../render/ground.ts';
import { paintLabels, paintScale } from '../render/labels.ts';
import { AGES, FONT, LIGHT } from '../render/palette.ts';
import { Pen } from '../render/pen.ts';
import { thingsOn } from '../render/plan.ts';
import { paintTraces } from '../render/traces.ts';
import type { ReportedRun } from './recorder.ts';
import type { Scene } from './scene.ts';
import { lengthOfTime, tracesCaption } from './wording.ts';

/** Sizes are in points, each drawn with `SHARPNESS` pixels. */
const SHARPNESS = 1.5;
const [WIDEST, NARROWEST, TALLEST] = [1200, 720, 900];
const [HEADER, MARGIN] = [72, 36];
const SMALLEST_PANEL = 120;

/** The grid of floors in which each is drawn largest. */
function gridFor({ floors, width, height }: Scene): { columns: number; rows: number; scale: number } {
  const grids = floors.map((_, i) => {
    const [columns, rows] = [i + 1, Math.ceil(floors.length / (i + 1))];
    const [across, down] = [WIDEST / columns, TALLEST / rows].map((size) =>
      Math.max(SMALLEST_PANEL, size - 2 * MARGIN),
    );
    const spill = Math.max(1, (columns * (across + 2 * MARGIN)) / WIDEST, (rows * (down + 2 * MARGIN)) / TALLEST);
    const scale = Math.min(across / width, down / height);
    return { columns, rows, scale, merit: scale / spill };
  });
  return grids.reduce((best, grid) => (grid.merit >= best.merit ? grid : best));
}

interface Sheet {
  title: string;
  caption: string;
  key: { name: string; colour: string }[];
  scene: Scene;
}

function drawHeader(context: CanvasRenderingContext2D, width: number, { title, caption, key }: Sheet): void {
  context.textBaseline = 'middle';
  context.font = `13px ${FONT}`;
  let right = width - MARGIN;
  const room = key.reduce((left, { name }) => left - context.measureText(name).width - 46, right - MARGIN);
  const row = context.measureText(caption).width < room ? 56 : 12;
  for (const { name, colour } of key.toReversed()) {
    right -= context.measureText(name).width;
    context.fillStyle = LIGHT.ink;
    context.fillText(name, right, row);
    context.fillStyle = colour;
    context.fillRect(right - 26, row - 2, 20, 4);
    right -= 46;
  }
  context.fillStyle = LIGHT.muted;
  context.fillText(caption, MARGIN, 56);
  context.font = `bold 21px ${FONT}`;
  context.fillStyle = LIGHT.ink;
  context.fillText(title.slice(0, 120), MARGIN, 32, width - 2 * MARGIN);
}

export function drawHeatMap({ title, summary, traced, scene }: ReportedRun): Promise<Buffer> {
  const caption = `${tracesCaption(traced, summary.spawned)} over ${lengthOfTime(summary.time)}`;
  const key = AGES.flatMap((name, age) =>
    scene.traces.some((trace) => trace.age === age) ? { name, colour: LIGHT.ages[age] } : [],
  );
  return drawFloors({ title, caption, key, scene });
}

/** `onGround` paints over each floor, and under all that is on it. */
export function drawFloors(sheet: Sheet, onGround?: (pen: Pen, floor: number) => void): Promise<Buffer> {
  const { scene } = sheet;
  const { columns, rows, scale } = gridFor(scene);
  const width = Math.max(NARROWEST / columns, scene.width * scale + 2 * MARGIN);
  const height = scene.height * scale + 2 * MARGIN + 12;
  const canvas = createCanvas(Math.ceil(SHARPNESS * columns * width), Math.ceil(SHARPNESS * (HEADER + rows * height)));
  const context = canvas.getContext('2d') as unknown as CanvasRenderingContext2D;
  context.fillStyle = LIGHT.card;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(SHARPNESS, SHARPNESS);
  drawHeader(context, columns * width, sheet);
  scene.floors.forEach(({ name }, floor) => {
    context.save();
    context.translate((floor % columns) * width, HEADER + Math.floor(floor / columns) * height);
    const pen = new Pen(context, { x: scene.width / 2, y: scene.height / 2 - 6 / scale, scale, width, height }, LIGHT);
    const things = thingsOn(scene, floor);
    if (scene.floors.length > 1) {
      context.font = `bold 14px ${FONT}`;
      context.fillText(name, pen.pixelOf({ x: 0, y: 0 }).x, 16, width - 2 * MARGIN);
    }
    paintFloor(pen, things);
    onGround?.(pen, floor);
    paintTraces(
      pen,
      scene.traces.filter((trace) => trace.floor === floor),
    );
    paintThings(pen, things);
    paintLabels(pen, things);
    paintScale(pen, { x: pen.pixelOf({ x: scene.width, y: 0 }).x, y: height - 12 });
    context.restore();
  });
  return canvas.encode('png');
}
