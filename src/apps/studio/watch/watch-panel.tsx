import type { ReactNode } from 'react';
import { useRun } from '../run/state.ts';
import { useView } from '../shell/view.ts';
import { Overview } from './overview.tsx';
import { PersonCard } from './person-card.tsx';
import { ThingCard } from './thing-card.tsx';

export function WatchPanel(): ReactNode {
  const [insight, layout] = [useRun((state) => state.insight), useRun((state) => state.layout)];
  const [person, handle] = [useView((state) => state.person), useView((state) => state.thing)];
  const thing = [insight?.thing?.description, ...(layout?.objects ?? [])].find((one) => one && one.handle === handle);
  if (!insight) return <p className="note">The figures appear once there is a run.</p>;
  if (person !== undefined) return <PersonCard id={person} insight={insight} />;
  return thing ? <ThingCard thing={thing} insight={insight} /> : <Overview insight={insight} />;
}
