// One run, as plain data that a thread or another machine can do with nothing else.
import { hash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { problemAt, type Problem } from '../engine/core/input/input-error.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import type { Figures } from './api.ts';

const MOST_SCENARIO_BYTES = 500_000_000;

export interface Job {
  /** The same for the same work, whoever asks for it. Journals hold it, so how it is made cannot change. */
  id: string;
  /** Gzipped JSON, in base 64. */
  scenario: string;
  seed: number;
}

export type Outcome = { figures: Figures } | { problems: readonly Problem[] };

export const failure = (message: string): Outcome => ({ problems: [problemAt([], message)] });

export function jobsOf(scenario: Scenario, seeds: number[]): Job[] {
  const json = JSON.stringify(scenario);
  const digest = hash('sha256', json).slice(0, 24);
  const packed = gzipSync(json).toString('base64');
  return seeds.map((seed) => ({ id: `${digest}-${seed}`, scenario: packed, seed }));
}

export const scenarioOf = ({ scenario }: Job): Scenario =>
  JSON.parse(gunzipSync(Buffer.from(scenario, 'base64'), { maxOutputLength: MOST_SCENARIO_BYTES }).toString());
