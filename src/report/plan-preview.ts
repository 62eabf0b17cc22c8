// The picture of an imported plan.
import type { ImportedPlan } from '../import/plans/import-plan.ts';
import type { Layout } from '../engine/simulation/api.ts';
import { drawFloors } from './heat-map.ts';
import { FONT, LIGHT } from './palette.ts';
import { centimetres, extentOf, sceneOf, type Extent } from './scene.ts';
import { roundLength, type Painter } from './viewer/painter.ts';

const CUT_OFF = '#e8a09a';

/** Pixels: the most between two coordinates. */
const TICK_GAP = 160;

/** The world's own coordinates along the lower and the left edge, since that is how places are given. */
function drawCoordinates({ context, camera }: Painter, { x, y, width, height }: Extent): void {
  const step = roundLength(TICK_GAP / camera.scale);
  const edges = [
    { start: x, length: width, turn: 0, tickAt: 0, textAt: 12 },
    { start: y, length: height, turn: -Math.PI / 2, tickAt: -5, textAt: -12 },
  ];
  for (const { start, length, turn, tickAt, textAt } of edges) {
    context.save();
    context.translate(camera.left, camera.bottom);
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
  cutOff: ImportedPlan['cutOff'],
): Promise<Buffer> {
  const scene = sceneOf(layout, extentOf(layout), []);
  const key = [
    { name: 'Way out', colour: LIGHT.exit },
    ...(cutOff.length > 0 ? [{ name: 'Cut off', colour: CUT_OFF }] : []),
  ];
  return drawFloors({ title, caption, key, scene }, (painter) => {
    const { floor, scale } = painter.camera;
    drawCoordinates(painter, scene);
    const rings = cutOff.flatMap((part) => (part.floor === scene.floors[floor].name ? part.shape : []));
    painter.outline(rings.map((ring) => ring.map(([x, y]) => [x - scene.x, y - scene.y])));
    painter.fill(CUT_OFF);
    // On a large site, a door is too small to see.
    for (const { at } of scale < 6 ? painter.withRole('exit') : []) {
      painter.dot(at, 7);
      painter.fill(LIGHT.exit);
    }
  });
}
