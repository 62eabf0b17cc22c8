// What the page is told of a run. A frame comes from the worker or from a server.
import type {
  AgentDescription,
  AgentSight,
  Direction,
  Explanation,
  Layout,
  ObjectDescription,
  Summary,
  Value,
  View,
  WorldObject,
} from '../../../index.ts';
import type { HeatMap, Trace } from '../../../render.ts';
import type { Spell } from '../../../report.ts';
import type { Backlog, Waits } from './hold-ups.ts';
import type { Line } from './talk.ts';

/** A change made to a run as it goes. Objects are given by their handles. */
export type Change =
  | { type: 'add'; object: WorldObject }
  | { type: 'remove'; handle: number }
  | { type: 'set'; handle: number; attributes: Record<string, Value> }
  | { type: 'alarm'; isOn: boolean }
  | { type: 'say'; text: string };

/** Enough to find a thing in the scenario's text, also after edits. `at` is where it stood at the start. */
export type Target = Pick<ObjectDescription, 'name' | 'id' | 'floor' | 'at'>;

/** With what to call it, and the thing that it is made to. The browser stores these. */
export type Act = Change & { label: string; target?: Target };

export interface TimedAct {
  time: number;
  act: Act;
}

export type Completions = ReturnType<Direction['complete']>;

/** What the page wants with a frame, besides the people. */
export interface Wishes {
  floor: number;
  traces: boolean;
  routes: boolean;
  queues: boolean;
  cones: boolean;
  uses: boolean;
  smoke: boolean;
  doses: boolean;
  /** Figures and charts, and the account of the chosen person or thing. */
  insight: boolean;
  person?: number;
  thing?: number;
}

/** x and y in turn, from the view's origin. */
export type Polyline = Float32Array;

export interface Census {
  time: number;
  /** By activity. */
  people: number[];
}

export interface PersonAccount {
  description: AgentDescription;
  explanation: Explanation;
  sight?: AgentSight;
}

export interface Insight {
  summary: Summary;
  history: Census[];
  talk: Line[];
  /** How many of those present are of each crowd, and of each of its demographics. */
  crowds: { name: string; count: number; demographics: Map<string, number> }[];
  /** Those that anyone is in, the fullest first, each with the ids of its people. */
  rooms: { handle: number; people: number[] }[];
  /** The doors, gaps, exits, stairs and lifts at which anyone has had to wait, the longest queue first. */
  waits: Waits[];
  /** With the ids of those who wait for the chosen thing's services, and of those whom it serves. */
  thing?: { description: ObjectDescription; waiting: number[]; served: number[] };
  /** Of the chosen person, as far as the run has been. */
  day?: Spell[];
  person?: PersonAccount;
}

/** What a server does not send. */
type Detail = 'posture' | 'holding' | 'vehicles';

export interface Frame extends Omit<View, Detail>, Partial<Pick<View, Detail>> {
  time: number;
  duration: number;
  /** Seconds since midnight at time 0. */
  starts?: number;
  isFinished: boolean;
  isAlarmed: boolean;
  /** How far the run has been, in seconds. */
  reached: number;
  /** Indices into `AGES`, and into the scenario's crowds. */
  ages: Uint8Array;
  crowds: Uint8Array;
  crowdNames: string[];
  /** The handles of the doors that are shut. */
  shut: number[];
  acts: TimedAct[];
  /** Only when it has changed. */
  layout?: Layout;
  traces?: Trace[];
  routes?: { id: number; line: Polyline }[];
  queues?: { length: number; line: Polyline }[];
  /** Radians and metres. */
  cones?: { x: number; y: number; direction: number; angle: number; length: number }[];
  backlogs?: Backlog[];
  /** On the floor in view. A level is 255 × the root of the extinction's share of `THICKEST`. */
  smoke?: HeatMap;
  /** Indices into `DOSES`. */
  doses?: Uint8Array;
  uses?: { agent: number; service: string; handle: number }[];
  insight?: Insight;
}
