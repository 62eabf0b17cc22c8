// f(Pe, Na), which is this project's own. Unease grows at a rate, and someone flees when it passes a threshold of
// their own. Nothing is drawn per step, so the length of a step does not matter.
import { log } from '../core/numeric/portable-math.ts';
import type { Random } from '../core/random/random.ts';

/** Seconds of a clear alarm within which someone alone flees with their escape probability. */
const PERIOD = 30;
/** The pull of neighbours who all flee, against 1 for a clear alarm. */
const CONTAGION = 6;
/** The hold of one neighbour who stays. That of several grows with the root of their number. */
const INHIBITION = 1.3;

export const CUES = { ambiguous: 0.137, clear: 1, hazard: 3 };

export interface Situation {
  /** One of `CUES`, or 0 for someone who has had none. */
  cue: number;
  probability: number;
  /** How many neighbours can affect the person, and how many of those in sight do what. */
  affecting: number;
  fleeing: number;
  staying: number;
}

/** A Weibull distribution of shape 2, with which delays rise to a peak and trail off, as in drills. */
export const drawThreshold = (random: Random): number => Math.sqrt(-log(1 - random.next()));

/** Unease a second. */
export function rateIn({ cue, probability, affecting, fleeing, staying }: Situation): number {
  const pull = cue + (fleeing && (CONTAGION * fleeing) / affecting);
  // A certainty is at once, whatever the others do.
  const own = probability < 1 ? Math.sqrt(-log(1 - probability)) / PERIOD : 1e6;
  return (own * pull) / (1 + INHIBITION * Math.sqrt(staying));
}
