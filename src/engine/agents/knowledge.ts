// How people know the world, as far as the rooms below `sight` have to ask.
import type { Preset } from '../core/expression/vocabulary.ts';
import { LIMITS } from '../core/input/limits.ts';
import type { Entity, Station } from '../world/entity.ts';
import type { Agent } from './population.ts';

export const WAYS_OF_KNOWING = ['everything', 'by sight', 'by shapes'] as const;

export type WayOfKnowing = (typeof WAYS_OF_KNOWING)[number];

/** The traits of vision. Like other presets, they take no room until something mentions them. */
export const EYES = {
  /** Degrees from edge to edge, and metres. */
  visionAngle: { usual: 120, least: 0, most: 360 },
  visionRange: { usual: 30, least: 0, most: 2000 },
  /** Degrees to the left of the way that the body faces. */
  gaze: { usual: 0, least: -360, most: 360 },
  eyesClosed: { usual: false },
  /** Magnifications. */
  telescope: { usual: 1, least: 1, most: 1000 },
  microscope: { usual: 1, least: 1, most: 10_000 },
  /** Seconds spent looking for something before giving it a rest. */
  searchTime: { usual: 300, least: 0, most: LIMITS.duration },
} satisfies Record<string, Preset>;

/** What each agent believes. For one who knows everything, that is the truth. */
export interface Knowledge {
  /** Whether it knows only what it has seen. */
  isStranger(agent: Agent): boolean;
  /** Whether it knows of an entity as that is now. */
  knows(agent: Agent, entity: Entity): boolean;
  /** Those of the stations that it knows of, nearest first. The all-knowing get the same list back. */
  among(agent: Agent, stations: readonly Station[]): readonly Station[];
  /** Whether the agent who is now thinking has just learnt of another station that does what this one does. */
  hasJustFound(like: Station): boolean;
  /** The barriers that it takes to bar its way, given those that do. */
  barring(agent: number, barred: number[]): number[];
}
