// Stairs as the editor draws them, before the engine has read the text.
import { along, directionTo, distance, leftOf, strip, unite, type Point, type Segment } from '../../../geometry.ts';
import type { Thing } from '../../../render.ts';

/** Metres. */
const TREAD = 0.3;

/** `line` runs from one end through the turns to the other. Each turn has a landing. */
export function flightAlong(line: Point[], width: number): Pick<Thing, 'region' | 'contours' | 'facing'> {
  const legs = line.slice(1).map((to, i) => {
    const [before, after] = [i > 0, i < line.length - 2].map((isTurn) => (isTurn ? width / 2 : 0));
    return { from: line[i], to, ahead: directionTo(line[i], to), before, after };
  });
  const strips = legs.map(({ from, to, ahead, before, after }) =>
    strip(along(from, ahead, -before), along(to, ahead, after), width),
  );
  const contours = legs.flatMap(({ from, to, ahead, before, after }) =>
    Array.from({ length: Math.ceil((distance(from, to) - before - after) / TREAD) }, (_, i): Segment[] => {
      const middle = along(from, ahead, before + i * TREAD);
      return [[along(middle, leftOf(ahead), -width / 2), along(middle, leftOf(ahead), width / 2)]];
    }),
  );
  return legs.length > 1 ? { region: unite(strips), contours } : { region: strips[0], contours, facing: legs[0].ahead };
}

export const lengthOf = (line: Point[]): number => line.slice(1).reduce((sum, to, i) => sum + distance(line[i], to), 0);
