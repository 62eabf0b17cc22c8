// A world as users write it.
import * as z from 'zod/mini';
import { attributes, expression, expressions } from '../core/expression/schema.ts';
import { directionTo, distance, type Point } from '../core/geometry/region.ts';
import { isBareShape, point, points, shape } from '../core/geometry/shape.ts';
import {
  amount,
  complain,
  either,
  fields,
  flag,
  format,
  hasKey,
  isRecord,
  list,
  moment,
  name,
  named,
  oneOf,
  optional,
  orElse,
  orFalse,
  readAs,
  whole,
  withShortcut,
} from '../core/input/fields.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey } from '../core/input/names.ts';
import { cos, NEVER, sin } from '../core/numeric/portable-math.ts';
import { distributionOf } from '../core/random/distribution.ts';
import { stop } from './stop-schema.ts';
import { look } from '../../vision/look-schema.ts';

export const ambition = fields({
  want: expressions.check(z.describe('A condition to make true, or a change such as hats += 1')),
  urgency: orElse(expression, '1'),
  when: orElse(expressions, [], 'It is taken up only while this holds'),
  once: optional(flag, 'Whether it is over once it has been met'),
  every: optional(amount('time', 0), 'The rest between meeting it and taking it up again'),
  by: optional(moment, 'Its deadline'),
});

const seconds = amount('time', 0, LIMITS.duration);

const reaction = fields({ service: name, object: optional(name) });

export const POSTURES = ['standing', 'sitting', 'lying'] as const;

/** What the services of things and of people have in common. */
const terms = {
  requires: optional(expressions, 'Conditions checked at the start'),
  effects: optional(expressions, 'Changes made at the finish'),
  takes: optional(z.union([seconds, either(hasKey('until'), fields({ until: expressions }), distributionOf(seconds))])),
  slots: optional(
    either(
      (value) => typeof value === 'string' && /^\s*\p{L}/u.test(value),
      readAs(oneOf('number of slots', ['unlimited']), () => NEVER),
      whole(1, LIMITS.agents),
    ),
  ),
  gives: optional(named(ambition), 'Ambitions that it hands to the user'),
  posture: optional(oneOf('posture', POSTURES)),
};

export const personalService = fields({
  ...terms,
  within: optional(amount('length', 0.5, 200), 'How far off someone may be seen to offer it'),
});

const service = fields({
  ...terms,
  opens: optional(expressions, 'A condition that people come and wait for'),
  provider: optional(expressions, 'Who can serve it. It starts only when such a person is at the object'),
  social: optional(flag, 'Whether its users like company: others join them, and may talk to them'),
  reactions: optional(list(reaction), 'Services that it sets off for the same user'),
  offered: optional(flag, 'False for a service that only a reaction can start'),
  where: optional(oneOf('position', ['beside', 'inside', 'behind'])),
  stands: optional(points, 'Where users stand: [ahead, left] of the object'),
}).check(z.meta({ id: 'service' }));

const COMPASS = ['east', 'north-east', 'north', 'north-west', 'west', 'south-west', 'south', 'south-east'];

const direction = readAs(z.union([z.number(), z.string(), point]), (written, context): Point => {
  if (typeof written === 'object') {
    return written.x || written.y ? directionTo({ x: 0, y: 0 }, written) : complain(context, '[0, 0] is no direction');
  }
  const compass = COMPASS.findIndex((word) => word.replace('-', '') === nameKey(String(written)).replace(/[- ]/, ''));
  const degrees = compass >= 0 ? 45 * compass : Number(String(written).replace(/°|deg(rees)?/i, ''));
  if (!Number.isFinite(degrees)) return complain(context, `expected degrees, [x, y] or one of: ${COMPASS.join(', ')}`);
  return { x: cos((degrees * Math.PI) / 180), y: sin((degrees * Math.PI) / 180) };
}).check(z.describe('Degrees anticlockwise from the x axis, a compass point, or [x, y]'));

const qualities = {
  modules: optional(list(name)),
  without: optional(list(name), 'Modules that it does not inherit'),
  properties: optional(list(name), 'Words that describe it, for queries'),
  actions: optional(list(name), 'Verbs that can be done with it, for queries'),
  material: optional(name),
  attributes: optional(attributes),
  services: optional(named(orFalse(service))),
};

const site = fields({
  at: orElse(point, { x: 0, y: 0 }, '[ahead, left] of its object'),
  radius: optional(amount('length', 0.01, 1000)),
  ...qualities,
});

/** What a module, a kind and a single entity can each contribute. */
const features = {
  ...qualities,
  sites: optional(named(orFalse(site)), 'Parts with their own modules, such as the seats of a bench'),
  slots: optional(points, 'Where the users of each of its services are: [ahead, left] of it'),
  solid: optional(flag),
  admits: optional(expressions, 'The condition for going in'),
  pace: optional(amount('share', 0.01, 1), 'Walking speed inside, as a share of the usual'),
  flow: optional(amount('rate', 0.001, 1000), 'The most people a second that may go in'),
  look: optional(look),
  pointsTo: optional(list(name), 'It is a sign, which shows the way to the nearest of each name or kind'),
  opaque: optional(flag, 'Whether a solid thing or a shut door hides what is behind it'),
};

export const height = amount('length', -LIMITS.height, LIMITS.height);

/** What moving an object can change. */
export const placement = {
  at: optional(point),
  shape: optional(shape),
  facing: optional(direction),
  floor: optional(name),
  elevation: optional(height, 'It is on the ground nearest this height'),
};

const lengthOf = (path: readonly Point[]): number =>
  path.reduce((sum, to, i) => sum + distance(path[i - 1] ?? to, to), 0);

const queuePath = z.readonly(
  z.array(point).check(
    z.minLength(2, 'the path of a queue needs at least two points'),
    z.refine((path) => !(lengthOf(path) > LIMITS.extent), `the path of a queue may be at most ${LIMITS.extent} m long`),
  ),
);

const placed = {
  ...features,
  id: optional(name),
  kind: optional(name),
  floor: placement.floor,
  elevation: placement.elevation,
  facing: placement.facing,
  oneWay: optional(direction),
  requires: optional(expressions, 'Added to each of its services'),
  contains: optional(list(name)),
  owns: optional(list(name)),
  queue: optional(either(Array.isArray, queuePath, oneOf('queue', ['line', 'crowd']))),
};

export const object = fields({ name, ...placement, ...placed }).check(z.meta({ id: 'object' }));

interface NamedPoint {
  name: string;
  kind?: string;
  at: [number, number];
}

const isTidy = (text: unknown): boolean => typeof text === 'string' && text !== '' && text === text.trim();
const isCoordinate = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= 1e9;

/** Nearly all the objects of a very large world are written like this. */
function isNamedPoint(value: unknown): value is NamedPoint {
  if (!isRecord(value) || !isTidy(value.name) || !Array.isArray(value.at)) return false;
  return (
    value.at.length === 2 && value.at.every(isCoordinate) && Object.keys(value).length === (isTidy(value.kind) ? 3 : 2)
  );
}

const objects = list(
  withShortcut(object, isNamedPoint, ({ name, kind, at }) => ({ name, kind, at: { x: at[0], y: at[1] } })),
);

const area = either(
  isBareShape,
  readAs(shape, (only) => ({ shape: only })),
  fields({ shape, ...placed }),
);

const obstacles = orElse(
  list(
    either(
      hasKey('shape'),
      fields({ shape, elevation: placement.elevation }),
      readAs(shape, (only) => ({ shape: only, elevation: undefined })),
    ),
  ),
  [],
);

const coordinate = z.number().check(z.minimum(-1e9), z.maximum(1e9));

const navmesh = fields({
  vertices: z.readonly(
    z
      .array(z.readonly(z.tuple([coordinate, coordinate, coordinate], 'expected [x, y, z]')))
      .check(z.maxLength(LIMITS.vertices)),
  ),
  polygons: z.readonly(
    z
      .array(
        z.readonly(
          z.array(z.int().check(z.minimum(0))).check(z.minLength(3, 'a polygon needs at least three vertices')),
        ),
      )
      .check(z.minLength(1, 'a navmesh needs a polygon'), z.maxLength(LIMITS.vertices)),
  ),
}).check(z.describe('Uneven ground: convex polygons of numbered vertices, joined where they share two'));

/** A point that may have a height. */
export const position = readAs(
  z.readonly(z.tuple([coordinate, coordinate, z.optional(coordinate)], 'expected [x, y] or [x, y, z]')),
  ([x, y, height]): Point & { z: number | undefined } => ({ x, y, z: height }),
);

const link = fields({
  name: optional(name),
  from: position,
  to: position,
  oneWay: orElse(flag, false),
  takes: orElse(seconds, 2),
  capacity: orElse(whole(1, LIMITS.agents), 1, 'How many may be on it at once'),
  manual: orElse(flag, false, 'Whether people wait on it until a program says that they are across'),
});

const landing = fields({ floor: name, at: point });

const connection = {
  name: optional(name, 'Those of one name are opened, closed and counted together'),
  open: orElse(flag, true),
  admits: optional(expressions, 'The condition for using it'),
};

export const world = fields({
  format,
  walkable: optional(shape),
  navmesh: optional(navmesh),
  obstacles,
  floors: orElse(named(fields({ elevation: orElse(height, 0), walkable: optional(shape), obstacles })), {}),
  stairs: orElse(
    list(
      fields({
        ...connection,
        from: landing,
        via: optional(points, 'Its turns, each of which has a landing'),
        to: landing,
        width: orElse(amount('length', 0.5, 100), 1.5),
        escalator: orElse(z.union([flag, amount('speed', 0.1, 3)]), false, 'It carries people one way, at this speed'),
        ramp: orElse(flag, false, 'It has no steps, so wheelchairs take it'),
        walkingSide: optional(oneOf('side', ['left', 'right']), 'Of an escalator: where brisk people walk'),
        oneWay: optional(oneOf('way', ['up', 'down'])),
      }),
    ),
    [],
  ),
  lifts: orElse(
    list(
      fields({
        ...connection,
        at: point,
        floors: optional(list(name)),
        capacity: orElse(whole(1, 500), 8),
        speed: orElse(amount('speed', 0.05, 30), 1),
        stop: orElse(amount('time', 1, 600), 8, 'How long it stays at a floor'),
        evacuation: orElse(flag, false, 'Whether those who flee take it as readily as stairs'),
      }),
    ),
    [],
  ),
  links: orElse(list(link), [], 'Ladders, jumps and teleporters'),
  stops: orElse(list(stop), []),
  materials: orElse(named(attributes), {}),
  modules: orElse(named(fields(features)), {}),
  kinds: orElse(named(fields({ extends: optional(name), ...features })), {}),
  areas: orElse(named(area), {}),
  objects: orElse(objects, []),
});

export type WorldSpec = z.output<typeof world>;
export type KindSpec = WorldSpec['kinds'][string];
/** Only a stop's doors have a service that `boards`. One that `isFitted` has the `slots` of its thing as its `stands`. */
export type ServiceSpec = z.output<typeof service> &
  z.output<typeof personalService> & { boards?: true; isFitted?: true };
export type AmbitionSpec = z.output<typeof ambition>;
export type EntitySpec = z.output<typeof object> & { type: 'object' | 'area' | 'site' | 'connection'; siteOf?: number };
export type SiteSpec = z.output<typeof site>;
export type Placement = z.output<z.ZodMiniObject<typeof placement>>;
export type PlacementInput = z.input<z.ZodMiniObject<typeof placement>>;
export type WorldInput = z.input<typeof world>;
export type ObjectInput = z.input<typeof object>;
