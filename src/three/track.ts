import { MathUtils, Vector3 } from 'three';
import { Activity, Posture } from '../engine/simulation/api.ts';
import type { AnimationState, DrawnAgent, Seat, ThrongFrame } from './api.ts';
import { SEAT_HEIGHT } from './seats.ts';
import { SteadyState } from './steady-state.ts';

/** Per second: how quickly people turn, change pace and change posture. */
const BRISKNESS = 9;
/** Metres a second. Anything faster is a jump, as out of a lift, and is not drawn as a walk. */
const FASTEST = 12;

const turnBetween = (from: number, to: number): number =>
  MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;

/** The share of the way to its target that an eased value covers in so many seconds. */
export const easing = (seconds: number): number => 1 - Math.exp(-BRISKNESS * seconds);

/** One person between the last two frames. */
export class Track implements DrawnAgent {
  readonly position = new Vector3();
  rotationY = 0;
  speed = 0;
  activity: number = Activity.idle;
  service: string | undefined = undefined;
  handle: number | undefined = undefined;
  seated = false;
  posture: number = Posture.standing;
  holding: string | undefined = undefined;
  floor = 0;

  /** From 0 to 1, how far they have gone into each posture. */
  sitting = 0;
  lying = 0;
  queuing = 0;
  reaching = 0;
  /** Metres, which set where the legs are in their stride. */
  walked = 0;
  /** Kept while they get up, so that they leave it smoothly. */
  seat: Seat | undefined = undefined;
  /** The number of the last frame that held them, and of the last that said what they use. */
  seen = 0;
  served = 0;
  /** That of the last frame in which they were with someone. */
  talked = 0;

  readonly from = new Vector3();
  readonly to = new Vector3();
  private readonly steady = new SteadyState();
  private facing = 0;
  private pace = 0;
  private isNew = true;

  constructor(readonly id: number) {}

  get state(): AnimationState {
    return this.steady.state;
  }

  /** `seconds` have passed since the frame before: none, if this one does not follow from it. */
  moveOn(frame: ThrongFrame, row: number, seconds: number): void {
    const { positions, headings, activity, floors, origin, posture, holding } = frame;
    const { from, to } = this;
    from.copy(to);
    to.set(positions[3 * row] + origin[0], positions[3 * row + 2] + origin[2], -positions[3 * row + 1] - origin[1]);
    const [east, south] = [to.x - from.x, to.z - from.z];
    const pace = Math.sqrt(east * east + south * south) / seconds;
    const follows = this.seen > 0 && pace < FASTEST;
    if (!follows) from.copy(to);
    this.isNew ||= seconds === 0;
    this.activity = activity[row];
    this.pace = follows && this.activity !== Activity.riding ? pace : 0;
    this.facing = headings[row] + Math.PI / 2;
    this.floor = floors?.[row] ?? 0;
    this.posture = posture?.[row] ?? Posture.standing;
    this.holding = holding?.[row];
  }

  /** Puts them `share` of the way from one frame to the other, `seconds` after they were last drawn. */
  place(share: number, seconds: number, eased: number): void {
    const { isNew } = this;
    const ease = isNew ? 1 : eased;
    const lies = this.posture === Posture.lying;
    const rests = lies || this.seated;
    this.isNew = false;
    this.speed += ease * (this.pace - this.speed);
    this.walked += this.speed * seconds;
    this.sitting += ease * (Number(this.seated) - this.sitting);
    this.lying += ease * (Number(lies) - this.lying);
    this.queuing += ease * (Number(this.activity === Activity.queuing) - this.queuing);
    this.reaching += ease * (Number(this.activity === Activity.using && !rests) - this.reaching);
    this.position.lerpVectors(this.from, this.to, share);
    const resting = this.sitting + this.lying;
    if (resting < 0.01 && !rests) this.seat = undefined;
    if (this.seat) this.position.lerp(this.seat.position, resting).y -= resting * SEAT_HEIGHT;
    const served = this.activity !== Activity.using ? undefined : this.talked === this.seen ? 'talk' : 'use';
    this.steady.update(lies ? 'lie' : this.seated ? 'sit' : served, this.speed, seconds, isNew);
    this.rotationY += ease * turnBetween(this.rotationY, (rests ? this.seat?.rotationY : undefined) ?? this.facing);
  }
}
