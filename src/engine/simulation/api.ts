// What a program sees of a simulation. Everything here is a promise to users.
import type { Happening } from '../agents/happenings.ts';
import type { DirectionSummary } from '../direction/api.ts';
import type { Value } from '../core/expression/vocabulary.ts';
import type { Problem } from '../core/input/input-error.ts';
import type { Measurements } from '../measure/results.ts';

/** In the world's own coordinates, in metres. */
export type Position = [x: number, y: number];

/** The same with a height. */
export type Position3 = [x: number, y: number, z: number];

/** Convex polygons with height, anticlockwise, as lists of indices into `vertices`. */
export interface Polygons {
  vertices: Position3[];
  polygons: number[][];
}

/** A floor's name, or its index in `Layout.floors`. */
export type FloorGiven = string | number;

/** Outlines anticlockwise and holes clockwise, each without a repeat of its first point. */
export type Rings = Position[][];

/** The codes in `View.activity`: `idle`, `walking`, `queuing`, `using` and `riding`. */
export const Activity = { idle: 0, walking: 1, queuing: 2, using: 3, riding: 4 } as const;

/** The codes in `View.posture`: `standing`, `sitting` and `lying`. */
export const Posture = { standing: 0, sitting: 1, lying: 2 } as const;

/** The people present, one row each. The arrays are the simulation's own, and valid until it next moves on. */
export interface View {
  count: number;
  /** Each person's id, which is never given to anyone else. A person's row changes when others leave. */
  ids: Uint32Array;
  /** x, y and z from `origin`, with z up. */
  positions: Float32Array;
  /** Radians anticlockwise from the x axis. */
  headings: Float32Array;
  /** One of `Activity`. */
  activity: Uint8Array;
  /** One of `Posture`: that of the service under way. */
  posture: Uint8Array;
  /** The label in each person's attribute `holding`, such as `cup`, if there is one. */
  holding: (string | undefined)[];
  /** An index into `Layout.floors`. On stairs and in lifts, the floor nearest in height. */
  floors: Uint8Array;
  origin: [x: number, y: number, z: number];
  /** The vehicles that are at a stop. */
  vehicles: VehicleSighting[];
}

export interface StopDescription {
  name: string;
  handle: number;
  /** An index into `Layout.floors`, and the height of the platform. */
  floor: number;
  elevation: number;
  doors: Position[];
  /** The outline of a vehicle that stands there. */
  shape: Rings;
}

export interface VehicleSighting extends Omit<StopDescription, 'name'> {
  stop: string;
  line: string | undefined;
  /** Seconds since the start. */
  arrived: number;
  departs: number;
}

/** One vehicle's call. Times are seconds since the start. */
export interface VehicleRecord {
  stop: string;
  line: string | null;
  /** The departure that the timetable gives. */
  scheduled: number;
  /** Both are null if it was cancelled. */
  arrived: number | null;
  departed: number | null;
  off: number;
  on: number;
  /** Those who were waiting for it as it left. */
  leftBehind: number;
  /** Seconds from its arrival until all who got off had left the platform, and null until then. */
  timeToClear: number | null;
}

/** A person's id, or the name of a placed body, of an object or a kind, or of a crowd. */
export type Target = number | string;

/** `pace` is a multiple of the person's own speed. `seconds` is how long it lasts, in place of its natural end. */
export type Command =
  | { walkTo: Position | Position3 | Target; floor?: FloorGiven; pace?: number }
  /** An object's handle, id, name or kind. The service is its first, unless it is said. */
  | { use: number | string; service?: string; seconds?: number; pace?: number }
  /** Uses a service that a person offers. */
  | { talkTo: Target; service?: string; seconds?: number; pace?: number }
  | { follow: Target; within?: number; seconds?: number; pace?: number }
  | { face: Position | Position3 | Target; seconds?: number }
  | { wait: number }
  | { stop: true };

/** One of a world's `links`, in the direction in which it is taken. */
export interface LinkDescription {
  name: string;
  from: Position3;
  to: Position3;
  /** Whether it lasts until `finishLink`. */
  manual: boolean;
}

export interface SimulationEvent {
  /**
   * What happened. `missed`: an ambition's deadline has passed. `interrupt`: a service ended early. `renege`: left a
   * queue unserved.
   */
  type: Happening;
  /** Seconds since the start. */
  time: number;
  /** The agent's id, or 0 with `arrive`, `depart` and `announce`. `Simulation.describe` still knows it during `leave`. */
  agent: number;
  /** The name of the object or area, and its `handle`, which tells apart two of one name. */
  object?: string;
  handle?: number;
  service?: string;
  /** The ambition that is `unreachable` or `missed`. */
  ambition?: string;
  /** With `start`, `renege` and `leave`: seconds spent in the queue and waiting for the service to open. */
  waited?: number;
  /** With `fired`, why it fired; with `accepted`, `done` and `failed`, the order; with `perform`, the gesture. */
  detail?: string;
  /** The id of the service's provider, or of the person who offers it. */
  with?: number;
  /** Whether someone who enters has been here before. */
  returning?: true;
  /** With `done` and `failed`: the command as it was given, if it was one, and why it has failed. */
  command?: Command | readonly Command[];
  reason?: string;
  /** The link that someone gets on. */
  link?: LinkDescription;
}

export interface AgentDescription {
  id: number;
  crowd: string;
  demographics: string[];
  /** The id of the first member of its group, if it came in one. */
  group?: number;
  /** Every attribute that the scenario gives or sets, among them `age`, `gender`, `speed` and `radius`. */
  attributes: Record<string, Value>;
  position: [x: number, y: number, z: number];
  /** As in `View.floors`. */
  floor: number;
  /** The name of the service under way. */
  service?: string;
  /** The id of someone who is giving them a service, or to whom they are giving one. */
  with?: number;
}

/** An object, an area or a site. */
export interface ObjectDescription {
  /** A number that no other object or area of the simulation ever has. */
  handle: number;
  /** A site is a part of an object, such as a seat of a bench. A connection is stairs, an escalator or a lift. */
  type: 'object' | 'area' | 'site' | 'connection';
  name: string;
  id?: string;
  kind?: string;
  /** An index into `Layout.floors`. */
  floor: number;
  /** Its point, or the middle of its shape. */
  at: Position;
  /** The height of the ground that it stands on. */
  elevation: number;
  /** Empty for an object at a point. */
  shape: Rings;
  solid: boolean;
  /** Whether stepping into it is a way out of the world, as with the kind `exit`. */
  exit: boolean;
  /** Every kind and module that it has, itself or by inheritance, in lower case. */
  kinds: string[];
  services: string[];
  properties: string[];
  actions: string[];
  /** The handles of what contains it and what owns it. */
  container?: number;
  owner?: number;
  attributes: Record<string, Value>;
}

/** The place as it stands, for drawing. */
export interface Layout {
  /** `walkable` has the obstacles cut out, and the solid objects not. Uneven ground is drawn on the floor nearest in height. */
  floors: { name: string; elevation: number; walkable: Rings }[];
  /** Stairs, ramps, escalators and lifts, with the indices of the floors that they join. All but lifts have `slopes`. */
  connections: {
    name: string;
    type: 'stairs' | 'ramp' | 'escalator' | 'lift';
    /** For `describeObject` and `changeObject`. Those of one name share it. */
    handle: number;
    floors: number[];
    shape: Rings;
    slopes?: Polygons;
  }[];
  /** The uneven ground, if the world has any. */
  navmesh?: Polygons;
  stops?: StopDescription[];
  /** One for each direction. */
  links?: LinkDescription[];
  objects: ObjectDescription[];
}

export interface Summary {
  seed: number;
  /** Simulated seconds. */
  time: number;
  spawned: number;
  /** Those who have left and not come back. */
  left: number;
  present: number;
  /** The most people present at once. */
  peak: number;
  /** Seconds from entering to leaving, or null if nobody has left. */
  meanStay: number | null;
  /** Seconds from the start to the alarm or the hazard, if there has been one. After an all-clear, to the next. */
  alarmAt?: number;
  /** Seconds from `alarmAt` until the last who was alerted had left or met their own `escape`, and null until then. */
  evacuationTime?: number | null;
  /** Once the all-clear has been given, until the next alarm. */
  allClear?: true;
  /** By name. `cleared` is the time at which the last person had gone from there, and is null while anyone remains. */
  floors: Record<string, { cleared: number | null }>;
  /** Stairs and escalators, with how many have used them. */
  stairs: Record<string, { people: number; cleared: number | null }>;
  /** Whatever has taken people out of the world, with the time at which it took the last. */
  exits: Record<string, { people: number; cleared: number }>;
  /** If there has been smoke: the highest dose that anyone has had, and how many have passed 0.3 and 1. */
  doses?: { highest: number; overLimit: number; incapacitated: number };
  /** One entry for each service of each object or area, and with the handle 0 for each that people offer. Waits are in seconds, or null with no uses. */
  services: {
    object: string;
    handle: number;
    service: string;
    uses: number;
    /** How many it took out of the world, as an exit or a train does. */
    left: number;
    meanWait: number | null;
    longestWait: number | null;
  }[];
  /** If the world has stops. */
  vehicles?: VehicleRecord[];
  /** If anything has been directed. */
  orders?: DirectionSummary;
  /** If the scenario has `measures`. */
  measures?: Measurements;
}

/** How a simulation came out of a snapshot. */
export interface Restoration {
  /** Whether it goes on exactly as the saved one did. Otherwise another release saved it, or its scenario has changed. */
  isExact: boolean;
  /** What the scenario no longer allows. The `data` of each has the ids of the `people` concerned. */
  problems: Problem[];
}

/** What `check` finds in a scenario that can run. */
export interface Findings {
  /** Square metres of floor without the obstacles. */
  walkableArea: number;
  objects: { name: string; kind: string | null; services: string[] }[];
  warnings: Problem[];
}
