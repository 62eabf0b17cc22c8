import type { PlanStep } from './planner.ts';
import { pursuitOf, type Pursuit } from './pursuit.ts';

/** A plan that is being followed, for an ambition or for an order. */
export interface Course {
  /** What is left of it. */
  plan: PlanStep[];
  /** Whether it has set out on the first step. A member of a group may have to wait its turn. */
  isUnderWay: boolean;
  /** An entity whose queue the agent gave up on, and until when it stays away. */
  avoids?: { entity: number; until: number };
  /** When it next looks for a better station or, with nothing to do, for a better place to stand. */
  looksAt: number;
  /** The version of the world when it last looked. */
  version: number;
}

/** All that a semantic agent keeps in its head. It is saved as it is. */
export interface Mind extends Course {
  pursuits: Pursuit[];
  /** The index of the pursuit in hand, or -1. */
  current: number;
  /** The index of a pursuit that rules out all others, as an escape does, or -1. */
  sole: number;
  /** Whether it is on a plain walk into a place that it wants to be in. */
  isVisiting: boolean;
  /** Whether it has no plan, and has gone to look for something that serves. */
  isExploring: boolean;
  /** The urgency that it gained by being passed on the way. */
  pull: number;
}

export const noCourse = (): Course => ({ plan: [], isUnderWay: false, looksAt: 0, version: 0 });

export const mindWith = (ambitions: readonly number[]): Mind => ({
  pursuits: ambitions.map(pursuitOf),
  current: -1,
  sole: -1,
  plan: [],
  isUnderWay: false,
  isVisiting: false,
  isExploring: false,
  pull: 0,
  avoids: undefined,
  looksAt: 0,
  version: 0,
});

/** The entity that the agent is keeping away from, or 0. */
export const avoidedAt = ({ avoids }: Course, time: number): number =>
  avoids && time < avoids.until ? avoids.entity : 0;
