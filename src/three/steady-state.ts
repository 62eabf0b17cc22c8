// Which animation someone is in. It changes no faster than an eye can follow.
import type { AnimationState } from './api.ts';

/** Metres a second above which someone who stands begins to walk, and below which a walker stands. */
const [STARTING, STOPPING] = [0.3, 0.15];
/** Seconds for which someone has to stand before they idle, and to move before they walk. */
const DELAYS: Partial<Record<AnimationState, number>> = { idle: 0.4, walk: 0.1 };
/** Seconds for which walking and idling last before the one gives way to the other. */
const SHORTEST = 0.6;

export class SteadyState {
  state: AnimationState = 'idle';
  /** Seconds since it last changed, and for which it has been out of date. */
  private held = SHORTEST;
  private due = 0;

  /** `busy` is what they do if they are being served. With `isNew` there is no past to keep to. */
  update(busy: AnimationState | undefined, speed: number, seconds: number, isNew: boolean): void {
    const isMoving = speed > (this.state === 'walk' ? STOPPING : STARTING);
    const wanted = busy === 'sit' || busy === 'lie' ? busy : isMoving ? 'walk' : (busy ?? 'idle');
    this.held += seconds;
    this.due = wanted === this.state ? 0 : this.due + seconds;
    const isFlicker = wanted in DELAYS && this.state in DELAYS && this.held < SHORTEST;
    if (wanted === this.state || (!isNew && (isFlicker || this.due < (DELAYS[wanted] ?? 0)))) return;
    [this.state, this.held, this.due] = [wanted, 0, 0];
  }
}
