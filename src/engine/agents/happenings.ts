import type { Station } from '../world/entity.ts';
import type { Agent } from './population.ts';

// prettier-ignore
export const HAPPENINGS = [
  'enter', 'leave', 'queue', 'renege', 'start', 'finish', 'interrupt', 'unreachable', 'stuck', 'missed', 'escape',
  'fired', 'accepted', 'done', 'failed', 'perform', 'arrive', 'depart', 'announce', 'link',
  'refuge', 'assist', 'incapacitated',
] as const;

export type Happening = (typeof HAPPENINGS)[number];

/** Tells the listeners, once the step is over. What happens to a vehicle has no agent. `also` has further keys for the event. */
export type Report = (
  type: Happening,
  agent: Agent | undefined,
  station?: Pick<Station, 'entity'> & Partial<Station>,
  more?: { ambition?: string; waited?: number; detail?: string; with?: number; returning?: true; also?: object },
) => void;
