// The shape of the data in library/people.yaml, which explains its keys.
import type { ProfileInput } from '../engine/agents/schema.ts';
import type { Value } from '../engine/core/expression/vocabulary.ts';

export type Attributes = Record<string, Value>;

/** As a world writes one. */
export type WrittenService = Record<string, unknown>;

export type Role = 'bed' | 'kitchen' | 'desk' | 'seat' | 'board' | 'class' | 'counter';

export type JobName = 'counter' | 'teacher' | 'desk' | 'pupil' | 'away';

export interface RoomRule {
  home?: boolean;
  publicFrom?: number;
  /** Square metres for each slot, and for each customer at the busiest hour. */
  area?: number;
  customers?: number;
  modules?: string[];
  services?: Record<string, WrittenService>;
}

export interface Fitting {
  role?: Role;
  at?: 'home' | 'public';
  needsResidents?: boolean;
  area?: number;
  for: string[];
  with?: string[];
  unless?: string[];
  set?: WrittenService | false;
  add?: { requires?: string[]; effects?: string[] };
  services?: Record<string, WrittenService>;
}

export interface StopRule {
  named: string;
  longerThan?: number;
  every: string;
  dwell: string;
  capacity: number;
  passengers: number;
  ahead: [string, string];
  needsTicket?: boolean;
}

export interface PeopleLibrary {
  stops: StopRule[];
  changing: { share: string } & Pick<ProfileInput, 'ambitions'>;
  rooms: Record<string, RoomRule>;
  fittings: Fitting[];
  roles: Record<Role, string[]>;
  machines: string;
  hours: { for: string[]; named?: string; opens: string; closes: string }[];
  trade: { present: number[]; stay: number };
  jobs: Record<
    JobName,
    { crowd?: string; attributes?: Attributes; ambitions: Record<string, { want: string; when?: string[] }> }
  >;
  members: Record<'child' | 'homemaker', Attributes>;
  profiles: Record<'everyone' | 'commuters' | 'residents' | 'customers' | 'passengers' | 'arrivals', ProfileInput>;
}
