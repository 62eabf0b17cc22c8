// The rooms of a plan, each with a name and a use.
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { boundsOf, boxAround, contains } from '../../engine/core/geometry/region.ts';
import type { Thing } from './drawing.ts';
import { useByContents, useOfRoom } from './uses.ts';

/** Gives each area its use: the reader's, or else by its tags, its name or the things in it. */
export function withUses(things: readonly Thing[]): Thing[] {
  const objects = new BoxIndex(
    things.filter((thing) => thing.role === 'object'),
    ({ at }) => boxAround(at, 0),
  );
  return things.map((thing) => {
    const { name, meanings = [], region, level } = thing;
    if (thing.role !== 'area' || thing.use) return thing;
    const held = objects
      .touching(boundsOf(region!))
      .filter((object) => object.level === level && contains(region!, object.at.x, object.at.y));
    const use = useOfRoom(...meanings, name) ?? useByContents(held.map((each) => each.meanings?.[0] ?? each.name));
    return { ...thing, use };
  });
}
