// What a program sees of a drawn crowd. Everything here is a promise to users.
import type { ColorRepresentation, Vector3 } from 'three';
import type { ObjectDescription, SimulationEvent, View } from '../engine/simulation/api.ts';

/** A simulation's view at one moment, as plain data that a worker or a server can send. */
export interface ThrongFrame extends Omit<View, 'floors' | 'posture' | 'holding' | 'vehicles'> {
  /** Seconds. */
  time: number;
  floors?: View['floors'];
  posture?: View['posture'];
  holding?: View['holding'];
  /** The `start` event of everyone who is being served. */
  uses?: Iterable<Pick<SimulationEvent, 'agent' | 'service' | 'handle' | 'with'>>;
  /** Things that are in use, where they are not or no longer as in the throng's `layout`. */
  objects?: ObjectDescription[];
}

/** What runs elsewhere and sends frames, as a simulation in a worker does. */
export interface FrameSource {
  advance(seconds: number): unknown;
  /** The listener is given the present frame at once. Returns a function that stops listening. */
  onFrame(listener: (frame: ThrongFrame) => void): () => void;
}

export type AnimationState = 'idle' | 'walk' | 'sit' | 'lie' | 'use' | 'talk';

/** Where someone's hips rest on a seat or a bed, in the scene, and the `rotation.y` that points +z towards their feet. */
export interface Seat {
  position: Vector3;
  rotationY: number;
}

/** Someone as last drawn. The same object is kept up to date for as long as they are present. */
export interface DrawnAgent {
  readonly id: number;
  /**
   * Where the feet are, as (x, z, −y) in the world's own coordinates. Someone who sits or lies has been moved under
   * their `seat`.
   */
  readonly position: Vector3;
  /** The `rotation.y` that turns a model which faces +z, as glTF's do, to face their way. */
  readonly rotationY: number;
  /** Metres a second over the ground. */
  readonly speed: number;
  /** What to animate. It does not flicker between `walk` and `idle`. */
  readonly state: AnimationState;
  /**
   * The `position` of their hips and the `rotationY`, while they sit or lie on something. It lasts until they are off
   * it.
   */
  readonly seat: Seat | undefined;
  /** One of `Activity`. */
  readonly activity: number;
  /** The service that they are using, and the handle of its object. */
  readonly service: string | undefined;
  readonly handle: number | undefined;
  readonly seated: boolean;
  /** One of `Posture`, and the label of what they hold, as in the view. */
  readonly posture: number;
  readonly holding: string | undefined;
  readonly floor: number;
}

export interface Appearance {
  /** Of the shirt. */
  color?: ColorRepresentation;
  /** Metres. */
  height?: number;
}
