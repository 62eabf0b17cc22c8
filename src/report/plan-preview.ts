// The picture of an imported plan.
import type { ImportedPlan } from '../plans/import-plan.ts';
import type { Layout } from '../simulation/api.ts';
import { drawFloors } from './heat-map.ts';
import { LIGHT } from './palette.ts';
import { extentOf, sceneOf } from './scene.ts';

const CUT_OFF = '#e8a09a';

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
