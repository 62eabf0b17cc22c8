// Keeps the things of a simulation where their objects are in a scene.
import { Vector2, Vector3, type Object3D } from 'three';
import type { Position } from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';

/** Metres, and radians, by which an object has to move before its thing does. */
const [SHIFT, TURN] = [0.02, 0.02];

/** On the plan. */
interface Pose {
  at: Vector2;
  elevation: number;
  heading: number;
}

interface Followed {
  handle: number;
  /** As it was when it was added, with the thing's outline or point at that time. */
  first: Pose;
  outline: Position[] | undefined;
  point: Position;
  /** Metres from the object down to the ground that the thing stands on. */
  drop: number;
  last: Pose;
}

function poseOf(object: Object3D): Pose {
  const [{ x, y, z }, ahead] = [object.getWorldPosition(new Vector3()), object.getWorldDirection(new Vector3())];
  return { at: new Vector2(x, -z), elevation: y, heading: Math.atan2(-ahead.z, ahead.x) };
}

/** Moves, turns and removes a simulation's things along with their objects in the scene. */
export class MovingThings {
  readonly #simulation: Pick<Simulation, 'describeObject' | 'moveObject' | 'removeObject'>;
  readonly #followed = new Map<Object3D, Followed>();

  constructor(simulation: Pick<Simulation, 'describeObject' | 'moveObject' | 'removeObject'>) {
    this.#simulation = simulation;
  }

  /** The thing has to be where the object now is. It is the one of the object's name, unless a handle, an id or a name is given. */
  add(object: Object3D, thing: number | string = object.name): this {
    const { handle, shape, at, elevation } = this.#simulation.describeObject(thing);
    const first = poseOf(object);
    this.#followed.set(object, {
      handle,
      first,
      last: first,
      outline: shape[0],
      point: at,
      drop: first.elevation - elevation,
    });
    return this;
  }

  /** Leaves its thing where it is. */
  delete(object: Object3D): void {
    this.#followed.delete(object);
  }

  /** Moves and turns each thing with its object, and removes one whose object has left its parent. Call it in each frame. */
  update(): void {
    for (const [object, followed] of this.#followed) {
      const { handle, first, last, outline, point, drop } = followed;
      if (!object.parent) {
        this.delete(object);
        this.#simulation.removeObject(handle);
        continue;
      }
      const pose = poseOf(object);
      const shift = Math.hypot(pose.at.distanceTo(last.at), pose.elevation - last.elevation);
      if (shift < SHIFT && Math.abs(pose.heading - last.heading) < TURN) continue;
      const moved = (position: Position): Position =>
        new Vector2(...position)
          .rotateAround(first.at, pose.heading - first.heading)
          .sub(first.at)
          .add(pose.at)
          .toArray();
      followed.last = pose;
      this.#simulation.moveObject(handle, {
        ...(outline ? { shape: outline.map(moved) } : { at: moved(point) }),
        facing: [Math.cos(pose.heading), Math.sin(pose.heading)],
        elevation: pose.elevation - drop,
      });
    }
  }
}
