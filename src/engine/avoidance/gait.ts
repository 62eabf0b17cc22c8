import { GAIT, Parameter } from './assembly/layout.ts';
import type { KernelMemory } from './kernel-memory.ts';

export type Gait = Record<keyof typeof Parameter, number>;

/** See `scripts/calibrate.js`. A margin is the amount by which personal spaces exceed the bodies. */
export const CALIBRATED: Gait = {
  /** Seconds kept to whoever is straight ahead. */
  timeGap: 1.03,
  /** Margins between bodies at which that gap is used up. */
  standOff: 0.185,
  /** m/s allowed on top, for one who is a pair of personal spaces to the side. It grows with the square. */
  sideRelief: 2.8,
  /** m/s allowed on top, for one at 45°. It grows with the square of the tangent. */
  coneRelief: 0.341,
  /** m/s that the time gap always leaves, behind one who has the right of way. */
  creep: 0.0524,
  /** The same behind one who stands, or who should give way. */
  insistence: 0.31,
  /** m/s for each metre to the body of one who has the right of way. In contact this means stepping back. */
  recoil: 9.82,

  /** Pairs of personal spaces away at which a walker no longer adds to the crowding. */
  crowdRange: 3.44,
  /** Speed is at most `crowdSlowing` / (crowding − `crowdOnset`). */
  crowdOnset: 0.8,
  crowdSlowing: 0.143,
  /** The weight in the crowding of those who should give way. Those behind take as much off it. */
  urging: 0.33,

  /** m/s sideways for each m/s that someone ahead costs. */
  overtaking: 1.66,
  /** Pairs of personal spaces that it takes to pass between someone and a wall. */
  berth: 1.04,
  /** Pairs of personal spaces by which those who cross or come the other way are to be missed. */
  clearance: 1.1,
  /** Metres: over the seconds to such a meeting, the speed of the step aside. */
  sidestep: 2.1,
  /** m/s to the right for each of up to two who come the other way. */
  keepRight: 0.108,
  /** Those three together are at most `shuffle` m/s, plus `swerve` times the speed ahead. */
  shuffle: 0.17,
  swerve: 0.3,
  /** The share of its sideways speed that a walker in company carries into the next step. */
  inertia: 0.6,

  /** Margins kept from those who are not in the same file. */
  comfort: 0.947,
  /** m/s for each metre of intrusion, by one who has the right of way and by one who has not. */
  givingWay: 1.77,
  holdingGround: 0.544,
  /** Margins kept from a wall in company, and m/s for each metre less. */
  wallComfort: 1.31,
  wallShyness: 1.52,
};

export function writeGait({ memory }: KernelMemory, gait: Gait): void {
  const values = new Float32Array(memory.buffer, GAIT);
  for (const name of Object.keys(gait) as (keyof Gait)[]) values[Parameter[name]] = gait[name];
}
