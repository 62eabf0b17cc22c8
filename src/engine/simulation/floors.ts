// Programs are told of floors by index, and may give them by index or by name.
import { refuse } from '../core/input/input-error.ts';
import type { Site } from '../world/site.ts';
import type { FloorGiven } from './api.ts';

/** The schemas read a number as a name, as files mean it. So an index is turned into its floor's name first. */
export function withFloorNamed<T>({ floors }: Site, given: T): T {
  const floor = (given as { floor?: FloorGiven } | undefined)?.floor;
  if (typeof floor !== 'number') return given;
  const { name } =
    floors[floor] ?? refuse(['floor'], `the floors are numbered 0 to ${floors.length - 1}, not ${floor}`);
  return { ...given, floor: name };
}
