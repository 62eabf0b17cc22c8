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
  /** A condition, pursued whenever it is false. Or a change such as `hats += 1`, pursued once. */
  want: expressions,
  /** An expression. The most urgent ambition is pursued first. */
  urgency: orElse(expression, '1'),
  /** A condition for taking it up. Once a service has helped, clauses about what it wants are waived. */
  when: orElse(expressions, []),
  /** Whether it ends once it has been met. */
  once: optional(flag),
  /** The pause between meeting it and taking it up again. */
  every: optional(amount('time', 0)),
  /** A deadline. When time gets short it goes before everything else, and afterwards it lapses. */
  by: optional(moment),
});

const seconds = amount('time', 0, LIMITS.duration);

const reaction = fields({ service: name, object: optional(name) });

export const POSTURES = ['standing', 'sitting', 'lying'] as const;

/** What the services of things and of people have in common. */
const terms = {
  /** Conditions that are checked at the start. People plan to meet them. */
  requires: optional(expressions),
  /** Changes that are made in order at the finish. */
  effects: optional(expressions),
  /** A time, a distribution or `{until: CONDITION}`. Without it, the service takes no time. */
  takes: optional(z.union([seconds, either(hasKey('until'), fields({ until: expressions }), distributionOf(seconds))])),
  /** How many may use it at once: one unless said, or `unlimited`. */
  slots: optional(
    either(
      (value) => typeof value === 'string' && /^\s*\p{L}/u.test(value),
      readAs(oneOf('number of slots', ['unlimited']), () => NEVER),
      whole(1, LIMITS.agents),
    ),
  ),
  /** Ambitions that it hands to the user, each to be pursued once. */
  gives: optional(named(ambition)),
  /** How its users are drawn. */
  posture: optional(oneOf('posture', POSTURES)),
};

export const personalService = fields({
  ...terms,
  /** How far away people look for someone who offers it. */
  within: optional(amount('length', 0.5, 200)),
});

const service = fields({
  ...terms,
  /** A condition that people come and wait for. */
  opens: optional(expressions),
  /** A condition on the member of staff who must serve it. */
  provider: optional(expressions),
  /** Whether people like to join others at it, and can be talked to there. */
  social: optional(flag),
  /** Services that it sets off for the same user, each `{service, object}`. */
  reactions: optional(list(reaction)),
  /** `false` for a service that only a reaction can start. */
  offered: optional(flag),
  /** Where it is used. The default is beside an object, and inside an area or a site. */
  where: optional(oneOf('position', ['beside', 'inside', 'behind'])),
  /** The points where users stand, each `[ahead, left]` of the object. */
  stands: optional(points),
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
});

const qualities = {
  /** Modules to mix in. */
  modules: optional(list(name)),
  /** Inherited modules to leave out. */
  without: optional(list(name)),
  /** Words that queries and orders find it by. */
  properties: optional(list(name)),
  /** Verbs that queries and orders find it by. */
  actions: optional(list(name)),
  /** Adds the attributes that the world's `materials` lists under this name. */
  material: optional(name),
  /** Numbers, truth values or labels, which expressions read as `self.name`. */
  attributes: optional(attributes),
  /** Services by name. An inherited one keeps the keys that are not given again, and `false` removes it. */
  services: optional(named(orFalse(service))),
};

const site = fields({
  /** [ahead, left] of its object. */
  at: orElse(point, { x: 0, y: 0 }),
  radius: optional(amount('length', 0.01, 1000)),
  ...qualities,
});

/** What a module, a kind and a single entity can each contribute. */
const features = {
  ...qualities,
  /** Named parts such as seats, each with `at`, `radius` and its own modules, attributes and services. */
  sites: optional(named(orFalse(site))),
  /** Points `[ahead, left]` of its middle. Each service gets one slot at each point. */
  slots: optional(points),
  /** Whether its shape blocks the way. */
  solid: optional(flag),
  /** A condition for going in. Anyone inside may leave. */
  admits: optional(expressions),
  /** The walking speed inside, as a share of the usual speed. */
  pace: optional(amount('share', 0.01, 1)),
  /** The most people who may go in each second. */
  flow: optional(amount('rate', 0.001, 1000)),
  /** The shapes by which it is recognised. */
  look: optional(look),
  /** Makes it a sign to the nearest thing of each name or kind. */
  pointsTo: optional(list(name)),
  /** Whether it blocks the view. */
  opaque: optional(flag),
};

export const height = amount('length', -LIMITS.height, LIMITS.height);

/** What moving an object can change. */
export const placement = {
  /** A point, which blocks nothing and may lie inside the edge of a wall. */
  at: optional(point),
  /** An outline. An object with a shape is solid. */
  shape: optional(shape),
  /** Its front, as degrees anticlockwise from x, a compass point such as `south`, or `[x, y]`. */
  facing: optional(direction),
  /** The default is the floor that is written first. */
  floor: optional(name),
  /** Picks the ground nearest this height. */
  elevation: optional(height),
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
  /** A unique name, for things that share a `name`. */
  id: optional(name),
  /** What it is. An object without one gets a kind from its name. */
  kind: optional(name),
  floor: placement.floor,
  elevation: placement.elevation,
  facing: placement.facing,
  /** The only direction in which routes cross it, written like `facing`. */
  oneWay: optional(direction),
  /** Conditions that are added to each of its services. */
  requires: optional(expressions),
  /** The names of things that move and go with it. */
  contains: optional(list(name)),
  /** The names of things whose `owner` it is. */
  owns: optional(list(name)),
  /** `line`, `crowd`, or a list of points to queue along. */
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
});

/** A point that may have a height. */
export const position = readAs(
  z.readonly(z.tuple([coordinate, coordinate, z.optional(coordinate)], 'expected [x, y] or [x, y, z]')),
  ([x, y, height]): Point & { z: number | undefined } => ({ x, y, z: height }),
);

const link = fields({
  name: optional(name),
  /** A point on the ground, as `[x, y]` or `[x, y, z]`. */
  from: position,
  /** The other end. */
  to: position,
  oneWay: orElse(flag, false),
  /** How long crossing takes. */
  takes: orElse(seconds, 2),
  /** How many may be on it at once. */
  capacity: orElse(whole(1, LIMITS.agents), 1),
  /** Whether people stay on it until a program calls `finishLink`. */
  manual: orElse(flag, false),
});

const landing = fields({ floor: name, at: point });

const connection = {
  /** Stairs or lifts that share a name are closed, counted and measured as one. */
  name: optional(name),
  /** Whether people may use it. */
  open: orElse(flag, true),
  /** A condition for using it. */
  admits: optional(expressions),
};

export const world = fields({
  format,
  /** The shape of the floor, which is called `ground`. */
  walkable: optional(shape),
  /** Uneven ground in place of `walkable`, as `vertices` and convex `polygons`. */
  navmesh: optional(navmesh),
  /** Shapes that are cut out of the ground. On uneven ground, write `{shape, elevation}`. */
  obstacles,
  /** Floors by name, each `{elevation, walkable, obstacles}`. */
  floors: orElse(named(fields({ elevation: orElse(height, 0), walkable: optional(shape), obstacles })), {}),
  stairs: orElse(
    list(
      fields({
        ...connection,
        /** The middle of one end, as `{floor, at}`. */
        from: landing,
        /** The turns between the ends. Each gets a level landing. */
        via: optional(points),
        /** The other end. */
        to: landing,
        width: orElse(amount('length', 0.5, 100), 1.5),
        /** `true` or a speed. It carries people from `from` to `to`. */
        escalator: orElse(z.union([flag, amount('speed', 0.1, 3)]), false),
        /** Whether it has no steps, so that wheelchairs can take it. */
        ramp: orElse(flag, false),
        /** The side of an escalator on which brisk people walk. */
        walkingSide: optional(oneOf('side', ['left', 'right'])),
        /** The only direction in which it is taken. */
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
        /** The floors that it serves. The default is all of them. */
        floors: optional(list(name)),
        /** How many people it holds. */
        capacity: orElse(whole(1, 500), 8),
        speed: orElse(amount('speed', 0.05, 30), 1),
        /** How long it stays at a floor. */
        stop: orElse(amount('time', 1, 600), 8),
        /** Whether people who flee take it as readily as stairs. */
        evacuation: orElse(flag, false),
      }),
    ),
    [],
  ),
  /** Ladders, jumps and teleporters. */
  links: orElse(list(link), []),
  stops: orElse(list(stop), []),
  /** Attributes by the name of a material. */
  materials: orElse(named(attributes), {}),
  /** Modules by name. */
  modules: orElse(named(fields(features)), {}),
  /** Kinds by name. */
  kinds: orElse(
    named(
      fields({
        /** Its parent kind. A module has none. */
        extends: optional(name),
        ...features,
      }),
    ),
    {},
  ),
  /** Areas by name. Each is a shape, or has a `shape` and the keys of an object. */
  areas: orElse(named(area), {}),
  /** A list of objects. */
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
