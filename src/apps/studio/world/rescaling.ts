// Correcting the scale of a whole world.
import { readQuantity } from '../../../format.ts';
import { boundsOfThings, type Thing } from '../../../render.ts';
import { moveReading } from '../review/state.ts';
import { notify } from '../shell/view.ts';
import { edit, type Part } from '../text/part.ts';
import { reshape } from './arranging.ts';
import { scenarioPart, type Draft } from './items.ts';
import { movedPoint, pointOf, reshaped, shapeOf, type Reshape } from './shapes.ts';

/** Metres from west to east. */
export function widthOf(things: Thing[]): number {
  const { minX, maxX } = boundsOfThings(things.filter(({ role }) => role === 'floor'));
  return maxX - minX;
}

/** The points and shapes of the open scenario's measures and events. */
function otherPlaces(): Part[] {
  const scenario = scenarioPart();
  const changes = scenario.at('events').rows.flatMap((event) => [...event.at('add').rows, ...event.at('move').rows]);
  return [
    ...scenario
      .at('measures', 'lines')
      .entries.flatMap((line) => [line.at(0), line.at(1), line.at('from'), line.at('to')]),
    ...scenario.at('measures', 'areas').entries.flatMap((area) => [area, area.at('shape')]),
    ...scenario.at('events').rows.map((event) => event.at('alarm', 'area')),
    ...changes.flatMap((change) => [change.at('at'), change.at('shape')]),
  ];
}

/** Its south-west corner stays. A plan file is read again at the new width. */
export function rescale({ world, things, hasPlanFile }: Draft, typed: string): void {
  const { value: width = 0, dimension = 'length' } = readQuantity(typed) ?? {};
  if (!(width > 0) || dimension !== 'length') return notify('Give the width as a length, such as 40 m.');
  if (hasPlanFile) {
    const plan = world.at('plan');
    const told = plan.text ? plan.assuming({ file: plan.value }) : plan;
    return edit(() => {
      if (told.at('scale').exists) told.at('scale').set(undefined);
      told.at('width').set(`${width} m`);
    });
  }
  const { minX, minY } = boundsOfThings(things.filter(({ role }) => role === 'floor'));
  const factor = width / widthOf(things);
  const move: Reshape = ({ x, y }) => ({ x: minX + factor * (x - minX), y: minY + factor * (y - minY) });
  edit(() => {
    reshape(things, move);
    for (const part of otherPlaces().filter(({ exists }) => exists)) {
      if (pointOf(part)) part.set(movedPoint(part, move(pointOf(part)!)));
      else if (shapeOf(part)) part.set(reshaped(part, move));
    }
  });
  moveReading(move);
}
