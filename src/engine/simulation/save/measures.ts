// The running totals of counting lines and measuring areas, by name.
import { entryNamed } from '../../core/input/names.ts';
import type { MeasurerState } from '../../measure/measurer.ts';
import type { MeasureSpec } from '../../scenario/measures.ts';
import type { Losses } from './reopening.ts';
import type { SavedMeasures } from './schema.ts';

/** The share by which an area's size may differ while it counts as the same. */
const SAME_SIZE = 0.01;

export const saveMeasures = ({ lines = {}, areas = {} }: MeasureSpec, state: MeasurerState): SavedMeasures => ({
  time: state.time,
  lines: Object.fromEntries(
    Object.entries(lines).map(([name, { from, to }], i) => [
      name,
      { from: [from.x, from.y], to: [to.x, to.y], ...state.lines[i] },
    ]),
  ),
  areas: Object.fromEntries(
    Object.keys(areas).map((name, i) => {
      const { place, totals, inside } = state.areas[i];
      return [name, { size: place.size, totals, inside }];
    }),
  ),
});

/** `fresh` is the state of a measurer for the scenario as it now is. */
export function openMeasures(
  saved: SavedMeasures,
  spec: MeasureSpec,
  fresh: MeasurerState,
  losses: Losses,
): MeasurerState {
  const kept = <T>(all: Record<string, T>, name: string, isSame: (earlier: T) => boolean): T | undefined => {
    const earlier = entryNamed(all, name)?.[1];
    if (!earlier || isSame(earlier)) return earlier;
    losses.add({ code: 'measure-restarted', data: { name } });
    return undefined;
  };
  return {
    time: saved.time,
    lines: Object.entries(spec.lines ?? {}).map(([name, { from, to }], i) => {
      const ends = String([from.x, from.y, to.x, to.y]);
      const { tally, near } =
        kept(saved.lines, name, (line) => String([line.from, line.to]) === ends) ?? fresh.lines[i];
      return { tally, near };
    }),
    areas: Object.keys(spec.areas ?? {}).map((name, i) => {
      const { place } = fresh.areas[i];
      const { totals, inside } =
        kept(saved.areas, name, ({ size }) => Math.abs(size / place.size - 1) < SAME_SIZE) ?? fresh.areas[i];
      return { place, totals, inside };
    }),
  };
}
