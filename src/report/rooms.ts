// Which room someone is in.
import { BoxIndex } from '../engine/core/geometry/box-index.ts';
import { areaOf, boundsOf, boxAround, contains, type Region } from '../engine/core/geometry/region.ts';
import type { Layout, ObjectDescription, View } from '../engine/simulation/api.ts';
import { regionOfRings } from '../render/plan.ts';

/** Square metres. */
const SMALLEST = 2;

const isRoom = ({ type, kinds }: ObjectDescription): boolean =>
  type === 'area' && !kinds.includes('smoke') && !kinds.includes('hazard');

/** The areas of a layout, other than smoke, hazards and the very small. */
export class Rooms {
  readonly #index: BoxIndex<{ room: ObjectDescription; region: Region; size: number }>;

  constructor({ objects }: Layout) {
    const rooms = objects.filter(isRoom).map((room) => {
      const region = regionOfRings(room.shape);
      return { room, region, size: areaOf(region) };
    });
    this.#index = new BoxIndex(
      rooms.filter(({ size }) => size > SMALLEST),
      ({ region }) => boundsOf(region),
    );
  }

  /** The smallest that holds the person in this row of a view. */
  around(
    { positions, origin, floors }: Pick<View, 'positions' | 'origin' | 'floors'>,
    row: number,
  ): ObjectDescription | undefined {
    const [x, y] = [positions[3 * row] + origin[0], positions[3 * row + 1] + origin[1]];
    return this.#index
      .touching(boxAround({ x, y }, 0))
      .filter(({ room, region }) => room.floor === floors[row] && contains(region, x, y))
      .sort((a, b) => a.size - b.size)[0]?.room;
  }
}
