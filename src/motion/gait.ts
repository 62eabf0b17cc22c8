import { GAIT, Parameter } from './assembly/layout.ts';
import type { KernelMemory } from './kernel-memory.ts';

export type Gait = Record<keyof typeof Parameter, number>;

export const CALIBRATED: Gait = {
  timeGap: 0.892,
  standOff: 0.227,
  sideRelief: 1.17,
  coneRelief: 0.346,
  creep: 0.0506,
  insistence: 0.284,
  recoil: 8.77,
  crowdRange: 1.24,
  crowdOnset: 0.27,
  crowdSlowing: 0.11,
  clearance: 1.09,
  overtaking: 0.769,
  berth: 1.2,
  sidestep: 1.13,
  keepRight: 0.102,
  shuffle: 0.239,
  swerve: 0.465,
  inertia: 0.384,
  comfort: 0.815,
  givingWay: 1.66,
  holdingGround: 0.612,
  wallComfort: 1.25,
  wallShyness: 1.76,
  urging: 0.35,
};

export function writeGait({ memory }: KernelMemory, gait: Gait): void {
  const values = new Float32Array(memory.buffer, GAIT);
  for (const name of Object.keys(gait) as (keyof Gait)[]) values[Parameter[name]] = gait[name];
}
