// The editors draw what the text says, at once. Watching draws the running world.
import { shallow } from 'zustand/shallow';
import { nameKey } from '../../../format.ts';
import type { Layout } from '../../../index.ts';
import { planOfLayout, thingsOn, type Plan, type Thing } from '../../../render.ts';
import { useRun } from '../run/state.ts';
import { currentDraft, type Draft } from '../world/items.ts';
import { useView } from './view.ts';

/** The ground of a plan file or a navmesh, and a plan file's things, are known only once the world has been read. */
function withPlanFile(draft: Draft, layout: Layout): Plan {
  const written = new Set(draft.things.map(({ name }) => nameKey(name)));
  const others = planOfLayout(layout).things.filter(
    ({ role, name }) => role === 'floor' || (draft.hasPlanFile && !written.has(nameKey(name))),
  );
  return { floors: draft.floors, things: [...others, ...draft.things] };
}

function planOfDraft(): Plan {
  const [draft, world] = [currentDraft(), useRun.getState().resolution?.world];
  return (draft.hasPlanFile || draft.isUneven) && world ? withPlanFile(draft, world.layout) : draft;
}

type ShownPlan = Plan & { onFloor: Thing[] };

let last: { sources: unknown[]; plan: ShownPlan } | undefined;

export function shownPlan(): ShownPlan {
  const { mode, floor } = useView.getState();
  const live = mode === 'watch' ? useRun.getState().layout : undefined;
  const sources = [live ?? currentDraft(), floor];
  if (!last || !shallow(last.sources, sources)) {
    const { floors, things } = live ? planOfLayout(live) : planOfDraft();
    const index = Math.min(floor, floors.length - 1);
    last = { sources, plan: { floors, things, onFloor: thingsOn({ floors, things }, index) } };
  }
  return last.plan;
}
