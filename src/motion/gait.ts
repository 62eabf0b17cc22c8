import { GAIT, Parameter } from './assembly/layout.ts';
import type { KernelMemory } from './kernel-memory.ts';

export type Gait = Record<keyof typeof Parameter, number>;

export const CALIBRATED: Gait = {
  timeGap: 0.7,
  standOff: 0.3,
  sideRelief: 0.8,
  coneRelief: 0.2,
  creep: 0.06,
  insistence: 0.3,
  recoil: 8,
  crowdRange: 1.2,
  crowdOnset: 0.4,
  crowdSlowing: 0.2,
  clearance: 1.2,
  overtaking: 0.5,
  sidestep: 1,
  keepRight: 0.1,
  shuffle: 0.2,
  swerve: 0.4,
  inertia: 0.5,
  comfort: 0.8,
  givingWay: 2.5,
  holdingGround: 0.8,
  wallComfort: 1.3,
  wallShyness: 2.5,
};

export function writeGait({ memory }: KernelMemory, gait: Gait): void {
  const values = new Float32Array(memory.buffer, GAIT);
  for (const name of Object.keys(gait) as (keyof Gait)[]) values[Parameter[name]] = gait[name];
}
