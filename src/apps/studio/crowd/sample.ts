// People drawn from the chosen crowd's profile, for the preview and the share bars.
import { useEffect, useState } from 'react';
import type { AgentDescription } from '../../../index.ts';
import { ask } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { useView } from '../shell/view.ts';

export type Sample = AgentDescription[];

let latest: { key: string; sample: Promise<Sample> } | undefined;

/** It is empty if the profile cannot be drawn from outside its world. */
export function useSample(): Sample {
  const [generation, crowd] = [useRun((state) => state.generation), useView((state) => state.crowd)];
  const [sample, setSample] = useState<Sample>([]);
  useEffect(() => {
    const key = `${generation} ${crowd}`;
    if (latest?.key !== key) latest = { key, sample: ask((engine) => engine.sample(crowd)).catch(() => []) };
    void latest.sample.then((people) => latest?.key === key && setSample(people));
  }, [generation, crowd]);
  return sample;
}

/** An index into the names, or their number for someone who is none of them. */
export function demographicOf({ demographics }: AgentDescription, names: string[]): number {
  const index = names.findIndex((name) => demographics.includes(name));
  return index < 0 ? names.length : index;
}
