// The durable save: what a user would call the state, by name. docs/snapshots.md describes it. Every later release
// reads it, so a key may be added, and any other change needs a new snapshot format and a migration.
//
// People go by their ids and things by their handles, which a restored simulation keeps. Times are seconds from the
// start of the run, and positions are in the world's own coordinates. A key that is absent is false, 0 or empty.
import type { Value } from '../../core/expression/vocabulary.ts';
import type { AreaState } from '../../measure/measuring-area.ts';
import type { LineState } from '../../measure/counting-line.ts';
import type { AlarmInput } from '../../temperament/schema.ts';
import type { SavedTransit } from '../../transit/transit.ts';
import type { ObjectInput, PlacementInput } from '../../world/schema.ts';
import type { Command, Position, Position3, Summary } from '../api.ts';
import type { SavedClearance } from '../clearance.ts';

export interface Save {
  /** `spare` is what `advance` has been given and has not yet used. */
  clock: { time: number; spare: number };
  /** `left` and `returned` count each time that anyone has, and `stayed` is the sum of the stays that have ended. */
  totals: { spawned: number; left: number; returned?: number; stayed: number; peak: number; nextHandle: number };
  /** Everyone has these attributes, but for those that they list themselves. */
  usual: Record<string, Value>;
  people: SavedPerson[];
  away?: SavedAbsentee[];
  things: SavedThing[];
  /** The use that has been made of the services that people offer, by their names. */
  offered?: SavedThing['services'];
  /** The use that was made of services since removed. */
  retired: Summary['services'];
  crowds: { name: string; spawns: SavedSpawn[] }[];
  /** The `when` of each of the scenario's untimed events that held in the last step. */
  held: string[][];
  /** Those that a program has placed, each with the id of its person if it is one. */
  bodies: { name: string; at: Position3; radius: number; person?: number }[];
  alarm?: SavedAlarm;
  transit?: SavedTransit;
  clearance?: SavedClearance;
  doses?: Summary['doses'];
  direction?: SavedDirection;
  measures?: SavedMeasures;
  /** What agent engines remember, by person. */
  memories: [person: number, memory: Record<string, unknown>][];
}

export interface SavedPerson {
  id: number;
  crowd: string;
  demographics: string[];
  /** The id of its group's first member. */
  group?: number;
  /** When it came in, and by which of its crowd's places of entry. */
  entered: number;
  entry?: number;
  at: Position3;
  /** Radians from the x axis. */
  heading: number;
  attributes: Record<string, Value>;
  owns?: number[];
  /** Only those that have been begun, met or handed over. */
  ambitions?: SavedAmbition[];
  /** The name of the ambition in hand. */
  pursues?: string;
  /** What is left of the plan for that ambition or, under orders, for the order in hand. */
  plan?: (ServiceAt & { times: number; pinned?: boolean })[];
  errand?: SavedErrand;
  /** Where an agent engine has sent it. */
  walksTo?: Position3;
  /** A thing whose queue it gave up on. */
  avoids?: { thing: number; until: number };
  alert?: SavedAlert;
  /** Only for someone who does not know everything: the things that it knows as they are, and its other beliefs. */
  knows?: number[];
  believes?: SavedBelief[];
  told?: SavedTold;
  /** What a program has commanded, as it was given and in words. */
  command?: Omit<SavedProgress, 'part'> & { given: Command | Command[]; text: string; isDespiteAlarm?: boolean };
}

/** Someone who is out and will come back, or who has yet to come for the first time and so has no `id`. */
export interface SavedAbsentee extends Pick<SavedPerson, 'crowd' | 'entry' | 'at' | 'owns' | 'ambitions'> {
  id?: number;
  demographics?: string[];
  /** All of them. */
  attributes: Record<string, Value>;
  /** When they went out, and by which thing. */
  left?: number;
  by?: number;
}

export interface ServiceAt {
  /** A handle or, for a service that a person offers, minus their id. */
  thing: number;
  service: string;
}

export interface SavedAmbition {
  name: string;
  /** As it was written, if a service handed it over. */
  given?: object;
  restsUntil?: number;
  isOver?: boolean;
  /** Whether a service has been used for it since it was last met. */
  begun?: boolean;
  /** For each change that it wants, the value to reach. */
  targets?: number[];
}

export interface SavedErrand extends ServiceAt {
  /** `approaching` has a slot, and `waiting` is at its place until the service opens. */
  phase: 'going' | 'queuing' | 'approaching' | 'waiting' | 'using';
  since: number;
  waited: number;
  /** The service under way, which may be one that this has set off, and when it ends if that is known. */
  running?: ServiceAt;
  ends?: number;
  /** The id of its provider, or of the person who offers it. */
  with?: number;
  reactions?: { pending: ServiceAt[]; fired: ServiceAt[] };
}

export interface SavedAlert {
  /** The strongest that it has had, and 0 again once it is safe. */
  cue: number;
  /** What is left before it flees: of its threshold or, with `hasDelay`, in seconds. */
  left: number;
  hasDelay?: boolean;
  flees?: boolean;
}

export interface SavedBelief {
  /** 0 for something imagined. */
  thing: number;
  name: string;
  at: Position3;
  isShut?: boolean;
  /** What its services would do to attributes. */
  gains: [attribute: string, operator: 'to' | 'by', value: Value][];
}

export interface SavedThing {
  handle: number;
  type: 'object' | 'area' | 'site' | 'connection';
  name: string;
  id?: string;
  siteOf?: number;
  /** Where the scenario put it, which tells apart those of one name. A site and an added object have none. */
  writtenAt?: Position;
  /** What has happened to it while running. The rest is as the scenario says. */
  isRemoved?: boolean;
  added?: ObjectInput;
  moved?: PlacementInput;
  modules?: { modules?: string[]; without?: string[] };
  attributes?: Record<string, Value>;
  /** Format 1 did not count those who `left`. */
  services?: Record<string, { uses: number; left?: number; waited: number; longestWait: number }>;
  /** From its head. */
  queue?: number[];
}

export interface SavedSpawn {
  /** Its times and numbers, as they were written. */
  schedule: object;
  admitted: number;
  /** Those who are due and have had no room. */
  waiting: number;
  /** When the present round began, when the next person is due, and how many of the round are to come. */
  round: number;
  next: number;
  left: number;
}

export interface SavedAlarm {
  sounding: AlarmInput[];
  /** Whether an all-clear has been given that people have yet to take in. */
  isAllClearDue?: boolean;
  /** `remaining` are alerted and not yet safe, and `lastLeft` is when the last of the others got out. */
  evacuation?: { began: number; remaining: number; lastLeft: number; isOver: boolean };
}

/** By name: running totals, and who is near or inside. A measure whose shape is edited starts again. */
export interface SavedMeasures {
  time: number | null;
  lines: Record<string, LineState & { from: Position; to: Position }>;
  areas: Record<string, Omit<AreaState, 'place'> & { size: number }>;
}

/** Statements are saved as text, and read again. */
export interface SavedDirection {
  /** The texts of the scenario's own statements, whose ids these are. Format 1 did not note them. */
  written?: [id: number, text: string][];
  statements: SavedStatement[];
  orders: SavedOrder[];
  facts: (Whose & { fact: string; value: boolean; source: string })[];
  /** The facts that any statement so far states, and the phrases that have been typed. */
  stated: string[];
  phrases: string[];
  claims: (Whose & { by: string })[];
  /** The controllers who have signed off. */
  away: string[];
  nextStatement: number;
  nextOrder: number;
  summary: { done: number; failed: number; notes: string[] };
}

/** With neither, the world's. */
export interface Whose {
  person?: number;
  crowd?: string;
}

export interface SavedStatement {
  id: number;
  kind: 'rule' | 'event' | 'order';
  name: string;
  text: string;
  /** Whom its first conclusion is about, which a label may have said in place of the text. */
  subject?: string;
  by?: string;
  priority: number;
  /** `at` is the next time. */
  at?: number;
  until?: number;
  /** It fires no more, and is saved for its orders under way. */
  isSpent?: boolean;
  /** For whom its condition held when it was last tried, with 0 for the world, and why it last fired. */
  holdsFor?: number[];
  trace?: string;
}

/** One firing of a rule, or one happening of an event. */
export interface SavedOrder {
  id: number;
  statement: number;
  /** A person, or 0 for the world. */
  firedFor: number;
  text: string;
  trace?: string;
  /** The index of the next of its statement's conclusions. */
  nextPart: number;
  pausedUntil?: number;
  /** How many people it has been given to, for how many it has failed, and why for the first. */
  given: number;
  failures: number;
  reason?: string;
  isAccepted: boolean;
  /** Whether the facts that it states count as news even if they are true already. */
  renews: boolean;
}

export interface SavedTold {
  /** The most pressing first. */
  orders: (SavedProgress & { order: number; party: number; isDespiteAlarm?: boolean })[];
  /** `part` is the index among its crowd's paths. */
  path?: SavedProgress;
  /** Whether it waits for orders, as someone of a guided crowd does until released. */
  standsBy?: boolean;
  /** `isParked`: only until its next order. */
  takenOver?: { by?: string; isParked?: boolean; isDespiteAlarm?: boolean };
}

export interface SavedProgress {
  /** The indices of the conclusion, and of the goal in it. */
  part: number;
  step: number;
  uses: number;
  endsAt?: number;
  /** For each change that the goal wants, the value to reach. */
  targets?: number[];
}
