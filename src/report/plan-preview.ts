// The picture of an imported plan.
import type { ImportedPlan, Workings } from '../import/plans/import-plan.ts';
import type { Layout } from '../engine/simulation/api.ts';
import { boundsOf, distanceToBox, ringAround, translate, type Region } from '../engine/core/geometry/region.ts';
import { roundLength } from '../render/camera.ts';
import { FONT, LIGHT } from '../render/palette.ts';
import type { Pen } from '../render/pen.ts';
import { middleOf, regionOfRings, thingsOn } from '../render/plan.ts';
import { drawFloors } from './heat-map.ts';
import { centimetres, extentOf, sceneOf, type Extent } from './scene.ts';

const [CUT_OFF, LEFT_OUT, ORIGINAL, DOUBT] = ['#e8a09a', '#8a63c9', '#1f7ae0', '#d9480f'];

/** Pixels: the least between two coordinates. */
const TICK_GAP = 50;

/** The world's own coordinates along the lower and the left edge, since that is how places are given. */
function drawCoordinates(pen: Pen, { x, y, width, height }: Extent): void {
  const { context, camera } = pen;
  const [step, corner] = [roundLength(camera, TICK_GAP), pen.pixelOf({ x: 0, y: 0 })];
  const edges = [
    { start: x, length: width, turn: 0, tickAt: 0, textAt: 16 },
    { start: y, length: height, turn: -Math.PI / 2, tickAt: -5, textAt: -16 },
  ];
  for (const { start, length, turn, tickAt, textAt } of edges) {
    context.save();
    context.translate(corner.x, corner.y);
    context.rotate(turn);
    Object.assign(context, {
      font: `10px ${FONT}`,
      fillStyle: LIGHT.muted,
      textAlign: 'center',
      textBaseline: 'middle',
    });
    for (let tick = Math.ceil(start / step); tick * step <= start + length; tick++) {
      const along = camera.scale * (tick * step - start);
      context.fillRect(along - 0.5, tickAt, 1, 5);
      context.fillText(String(centimetres(tick * step)), along, textAt);
    }
    context.restore();
  }
}

/** What the plan draws near the world is shown too, since it may be a part of the building that was missed. */
function withSurroundings({ x, y, width, height }: Extent, lines: Region): Extent {
  const box = { minX: x, minY: y, maxX: x + width, maxY: y + height };
  const near = lines.map((line) => line.filter((point) => distanceToBox(point, box) < 0.6 * Math.max(width, height)));
  const { minX, minY, maxX, maxY } = boundsOf([ringAround(box), ...near]);
  return { x: minX, y: minY, width: maxX - minX, height: maxY - minY };
}

export function drawPreview(
  title: string,
  caption: string,
  layout: Layout,
  { cutOff = [], leftOut = [], original = [], doubts = [] }: Partial<ImportedPlan & Workings> = {},
): Promise<Buffer> {
  const built = extentOf(
    layout,
    leftOut.flatMap(({ shape }) => shape),
  );
  const scene = sceneOf(
    layout,
    withSurroundings(
      built,
      original.flatMap(({ lines }) => lines),
    ),
    [],
  );
  const key = [
    ...(original.some(({ lines }) => lines.length > 0) ? [{ name: 'Plan', colour: ORIGINAL }] : []),
    { name: 'Way out', colour: LIGHT.exit },
    ...(doubts.length > 0 ? [{ name: 'Guessed', colour: DOUBT }] : []),
    ...(cutOff.length > 0 ? [{ name: 'Cut off', colour: CUT_OFF }] : []),
    ...(leftOut.length > 0 ? [{ name: 'Left out', colour: LEFT_OUT }] : []),
  ];
  return drawFloors({ title, caption, key, scene }, (pen, floor) => {
    drawCoordinates(pen, scene);
    const outlines = (parts: ImportedPlan['cutOff']): Region[] =>
      parts
        .filter((part) => part.floor === scene.floors[floor].name)
        .map(({ shape }) => translate(regionOfRings(shape), -scene.x, -scene.y));
    for (const region of outlines(cutOff)) pen.outline(region).fill(CUT_OFF);
    for (const region of outlines(leftOut)) pen.outline(region).fill(`${LEFT_OUT}26`).stroke(LEFT_OUT, 1.2, [4, 3]);
    const isHere = (part: { floor: string }): boolean => part.floor === scene.floors[floor].name;
    const page = { minX: 0, minY: 0, maxX: scene.width, maxY: scene.height };
    pen.outline([ringAround(page)]).within(() => {
      // A canvas is slow to stroke one path of very many lines.
      for (const line of original.filter(isHere).flatMap(({ lines }) => translate(lines, -scene.x, -scene.y)))
        pen.outline([line], false).stroke(`${ORIGINAL}aa`, 0.6);
    });
    const guessed = doubts.filter(isHere).map(({ at }) => ({ x: at.x - scene.x, y: at.y - scene.y }));
    pen.dots(guessed, Math.min(26, Math.max(4, 0.8 * pen.camera.scale))).stroke(DOUBT, 2);
    // On a large site, a door is too small to see.
    const exits = pen.camera.scale < 6 ? thingsOn(scene, floor).filter(({ role }) => role === 'exit') : [];
    for (const exit of exits) pen.dots([middleOf(exit)], 7).fill(LIGHT.exit);
  });
}
