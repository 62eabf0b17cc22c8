import type { Station } from '../world/entity.ts';
import type { Agent } from './population.ts';

// prettier-ignore
export const HAPPENINGS = [
  'enter', 'leave', 'queue', 'renege', 'start', 'finish', 'interrupt', 'unreachable', 'stuck', 'missed', 'escape',
  'fired', 'accepted', 'done', 'failed', 'perform',
] as const;

export type Happening = (typeof HAPPENINGS)[number];

/** Tells the listeners, once the step is over. */
export type Report = (
  type: Happening,
  agent: Agent,
  station?: Station,
  more?: { ambition?: string; waited?: number; detail?: string; with?: number; returning?: true },
) => void;
