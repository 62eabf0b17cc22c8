// The picture of an imported plan.
import type { ImportedPlan } from '../import/plans/import-plan.ts';
import type { Layout } from '../engine/simulation/api.ts';
import { translate, type Region } from '../engine/core/geometry/region.ts';
import { roundLength } from '../render/camera.ts';
import { FONT, LIGHT } from '../render/palette.ts';
import type { Pen } from '../render/pen.ts';
import { middleOf, regionOfRings, thingsOn } from '../render/plan.ts';
import { drawFloors } from './heat-map.ts';
import { centimetres, extentOf, sceneOf, type Extent } from './scene.ts';

const [CUT_OFF, LEFT_OUT] = ['#e8a09a', '#8a63c9'];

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

export function drawPreview(
  title: string,
  caption: string,
  layout: Layout,
  { cutOff = [], leftOut = [] }: Partial<Pick<ImportedPlan, 'cutOff' | 'leftOut'>> = {},
): Promise<Buffer> {
  const scene = sceneOf(
    layout,
    extentOf(
      layout,
      leftOut.flatMap(({ shape }) => shape),
    ),
    [],
  );
  const key = [
    { name: 'Way out', colour: LIGHT.exit },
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
    // On a large site, a door is too small to see.
    const exits = pen.camera.scale < 6 ? thingsOn(scene, floor).filter(({ role }) => role === 'exit') : [];
    for (const exit of exits) pen.dots([middleOf(exit)], 7).fill(LIGHT.exit);
  });
}
