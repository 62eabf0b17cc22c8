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
import type { Trace } from '../../../render.ts';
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
  /** With the ids of those who wait for the chosen thing, and of those whom it serves. */
  thing?: { waiting: number[]; served: number[]; attributes: Record<string, Value> };
  person?: PersonAccount;
}

export interface Frame extends Omit<View, 'posture' | 'holding' | 'vehicles'> {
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
  uses?: { agent: number; service: string; handle: number }[];
  insight?: Insight;
}
