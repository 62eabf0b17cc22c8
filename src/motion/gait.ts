import { GAIT, Parameter } from './assembly/layout.ts';
import type { KernelMemory } from './kernel-memory.ts';

export type Gait = Record<keyof typeof Parameter, number>;

export const CALIBRATED: Gait = {
  timeGap: 0.936,
  standOff: 0.19,
  sideRelief: 1.53,
  coneRelief: 0.29,
  creep: 0.0495,
  insistence: 0.302,
  recoil: 9.53,
  crowdRange: 1.54,
  crowdOnset: 0.581,
  crowdSlowing: 0.295,
  clearance: 1.03,
  overtaking: 1.08,
  berth: 1.13,
  sidestep: 1.2,
  keepRight: 0.109,
  shuffle: 0.156,
  swerve: 0.327,
  inertia: 0.459,
  comfort: 0.765,
  givingWay: 1.67,
  holdingGround: 0.587,
  wallComfort: 1.23,
  wallShyness: 1.82,
  urging: 0.17,
};

export function writeGait({ memory }: KernelMemory, gait: Gait): void {
  const values = new Float32Array(memory.buffer, GAIT);
  for (const name of Object.keys(gait) as (keyof Gait)[]) values[Parameter[name]] = gait[name];
}
