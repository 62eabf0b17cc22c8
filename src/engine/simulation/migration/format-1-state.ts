// What a snapshot of format 1 holds, as far as the migration reads it. Nothing here ever changes.
import type { MeasurerState } from '../../measure/measurer.ts';
import type { SavedAlarms } from '../../temperament/alarms.ts';
import type { EntitySpec } from '../../world/schema.ts';
import type { Summary } from '../api.ts';

/** Each column's bytes, as pieces of base 64. */
export type Table = Record<string, string[]>;

export interface Column {
  name: string;
  types: ('number' | 'boolean' | 'string')[];
}

/** An entity's id, and a service's name key. */
export type StationKey = [entity: number, service: string];

/** From the world's origin. A deck is a floor or, after those, a flight of stairs. */
export interface Spot {
  x: number;
  y: number;
  deck: number;
}

export interface Course {
  plan: { station: StationKey; pinned: boolean; times: number }[];
}

export interface Mind extends Course {
  pursuits: { ambition: number; restsUntil: number; begun: boolean; targets?: number[] }[];
  current: number;
  avoids?: { entity: number; until: number };
}

export interface Errand {
  station: StationKey;
  phase: 'going' | 'queuing' | 'approaching' | 'waiting' | 'using';
  since: number;
  waited: number;
  /** A step, or -1. */
  ends: number;
  running?: StationKey;
  reactions?: { pending: StationKey[]; fired: StationKey[] };
}

export interface Job {
  order: number;
  part: number;
  party: number;
  task: number;
  progress: { phase?: 'walking' | 'preparing' | 'using'; uses: number; endsAt?: number; target?: number };
  isDespiteAlarm: boolean;
}

export interface Charge {
  jobs: Job[];
  script?: Job;
  isGuided: boolean;
  taken?: { by?: string; isParked?: boolean };
  isFleeing: boolean;
  isInterrupted: boolean;
  course: Course;
}

export interface Statement {
  id: number;
  kind: 'rule' | 'event' | 'order';
  name: string;
  text: string;
  by?: string;
  priority: number;
  at?: number;
  until?: number;
  parts: { who?: { name: string } }[];
}

export interface Direction {
  summary: { done: number; failed: number; notes: string[] };
  /** A holder is a person's id, 0 for the world, or -1 less a crowd's index. */
  facts: [holder: number, [key: string, { value: boolean; source: string }][]][];
  rulebook: { rules: { statement: Statement; trace?: string; held: number[][] }[] };
  controllers: { claims: [holder: number, by: string][]; away: string[] };
  orders: {
    nextId: number;
    statements: Statement[];
    orders: {
      id: number;
      statement: number;
      firedFor: number;
      text: string;
      trace?: string;
      renews: boolean;
      nextPart: number;
      pausedUntil?: number;
      given: number;
      failures: number;
      reason?: string;
      isAccepted: boolean;
    }[];
  };
  guidance: { charges: (Charge | null)[] };
  desk: { nextId: number; stated: string[]; phrases: string[] };
}

export interface Entity {
  id: number;
  /** Only if it has been added, moved or given other modules. */
  altered?: { spec: EntitySpec };
  values: number[];
  queue: number[];
  stations: { uses: number; waited: number; longestWait: number }[];
}

export interface State {
  step: number;
  spare: number;
  totals: { left: number; stayed: number; peak: number };
  vocabulary: { agent: Column[]; entity: Column[]; labels: string[] };
  ambitions: { name: string; spec: object; handed: boolean }[];
  world: { nextId: number; entities: Entity[]; retired: Omit<Summary['services'][number], 'left'>[] };
  timeline: { held: boolean }[];
  crowds: {
    intakes: { admitted: number; waiting: number; timetable: { round: number; next: number; left: number } }[];
  }[];
  population: {
    agents: {
      id: number;
      crowd: number;
      spawn: number;
      persona: number;
      entered: number;
      owns: number[];
      group: number;
    }[];
    personas: { demographics: string[] }[];
    nextId: number;
    stride: number;
    columns: Table;
    bodies: Table;
    steering: { walks: Table; goals: Spot[]; goalOf: number[] };
  };
  travel: { outsiders: [name: string, Spot & { radius: number }][] };
  sight?: {
    impressions: (Spot & { entity: number; name: string; isShut: boolean; gains: [number, 'to' | 'by', number][] })[];
    memories: ({ known: number[]; stale: number[] } | null)[];
  };
  errands: { errands: (Errand | null)[] };
  temperament: {
    alarms: SavedAlarms;
    emergency: {
      alerts?: ({ cue: number; left: number; hasDelay: boolean; flees: boolean } | null)[];
      evacuation?: { began: number; remaining: number; lastLeft: number; isOver: boolean };
    };
  };
  minds: (Mind | null)[];
  engines: ([person: number, memory: Record<string, unknown>][] | null)[];
  direction?: Direction;
  measurer?: MeasurerState;
}
