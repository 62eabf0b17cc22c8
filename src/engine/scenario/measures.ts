// Counting lines and measuring areas, as a scenario states them.
import * as z from 'zod/mini';
import { expressions } from '../core/expression/schema.ts';
import { distance } from '../core/geometry/region.ts';
import { isBareShape, nameOrShape, point, type Shape } from '../core/geometry/shape.ts';
import {
  complain,
  either,
  fields,
  flag,
  list,
  moment,
  name,
  named,
  oneOf,
  optional,
  orElse,
  readAs,
  type Moment,
} from '../core/input/fields.ts';
import { placement } from '../world/schema.ts';

const limit = {
  crowd: optional(list(name), 'Only people of these crowds count'),
  when: optional(expressions, 'Only people for whom this holds count'),
};

export interface Limit {
  crowd?: string[] | undefined;
  when?: string[] | undefined;
}

const line = readAs(
  z.union([
    readAs(
      z.readonly(
        z.tuple([point, point], {
          error: (issue) => (issue.code === 'invalid_type' ? undefined : 'expected two points'),
        }),
      ),
      ([from, to]) => ({ from, to, floor: undefined, elevation: undefined, crowd: undefined, when: undefined }),
    ),
    fields({ from: point, to: point, floor: optional(name), elevation: placement.elevation, ...limit }),
  ]),
  (given, context) =>
    distance(given.from, given.to) > 0 ? given : complain(context, 'the two ends of a line must differ'),
);

const scale = oneOf('scale', ['walkway', 'stairs', 'queue']);

export interface AreaSpec extends Limit {
  /** A shape, or the name of an area or an object. */
  shape: Shape | string;
  floor?: string;
  elevation?: number;
  from?: Moment;
  until?: Moment;
  scale?: z.output<typeof scale>;
  voronoi?: boolean;
}

const area = either(
  isBareShape,
  readAs(nameOrShape, (given): AreaSpec => ({ shape: given })),
  fields({
    shape: nameOrShape,
    floor: optional(name),
    elevation: placement.elevation,
    from: optional(moment),
    until: optional(moment),
    scale: optional(scale),
    voronoi: optional(flag, 'Whether to measure the Voronoi density too'),
    ...limit,
  }),
);

const map = fields({ from: optional(moment), until: optional(moment), scale: orElse(scale, 'walkway') });

export const measures = fields({
  lines: optional(named(line)),
  areas: optional(named(area)),
  maps: optional(named(map), 'Times for which the report shows the level of service everywhere'),
});

export type MeasureSpec = z.output<typeof measures>;
