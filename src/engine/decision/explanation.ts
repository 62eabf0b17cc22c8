import type { Agent } from '../agents/population.ts';
import type { AlarmResponse } from '../temperament/emergency.ts';
import type { Deps } from './deps.ts';
import { stationAt, type Errand } from './errand.ts';
import { currentOf, type Mind } from './mind.ts';
import { standingOf, urgencyOf, type Standing } from './pursuit.ts';

/** An agent's account of itself. */
export interface Explanation {
  /** What it is doing, in a few words. */
  doing: string;
  /** What it has been told to do, while that lasts. */
  order?: string;
  /** From an alarm or a hazard until the all-clear. */
  alarm?: AlarmResponse;
  /** The most urgent first. */
  ambitions: {
    name: string;
    urgency: number;
    /**
     * `eligible`: another comes first. `set aside`: it has no plan. `dormant`: its `when` does not hold.
     * `resting`: within its `every`. `over`: met once, or past its deadline.
     */
    state: 'pursued' | 'eligible' | 'set aside' | 'met' | 'dormant' | 'resting' | 'over';
    /** Why it is not pursued. */
    reason?: string;
  }[];
  /** What is left of the plan for the ambition that it pursues. */
  plan: { object: string; service: string; times: number }[];
}

const DOING: Record<Errand['phase'], string> = {
  going: 'going to',
  queuing: 'queuing at',
  approaching: 'stepping up to',
  waiting: 'waiting at',
  using: 'using',
};

function doingAt({ station: { entity, service }, phase }: Errand): string {
  if (!service.isPersonal) return `${DOING[phase]} ${entity.spec.name}`;
  return phase === 'using' ? 'with someone' : 'going up to someone';
}

/** Changes nothing, so asking does not alter the run. */
export function explain(
  { world, population, steering, ambitions }: Deps<'world' | 'population' | 'steering' | 'ambitions'>,
  agent: Agent,
  mind: Mind,
  errand?: Errand,
): Explanation {
  const station = errand?.station;
  const moving = steering.isWalking(agent.slot) ? 'walking' : 'standing';
  const pursued = mind.pursuits[currentOf(mind)];
  const order = mind.stack[0]?.task.text;
  const unplanned = mind.phase === 'explore' ? 'looking for something that serves' : moving;
  const accounts = mind.pursuits.map((pursuit): Explanation['ambitions'][number] => {
    const ambition = ambitions.all[pursuit.ambition];
    const scope = population.scopeOf(agent);
    const standing = standingOf(ambition, pursuit, scope, world.version);
    const account = { name: ambition.name, urgency: urgencyOf(ambition, pursuit, scope) };
    if (pursuit === pursued) return { ...account, state: 'pursued' };
    const reasons: Record<Standing, string | undefined> = {
      eligible: pursuit.setAside?.reason ?? (pursued && `"${ambitions.all[pursued.ambition].name}" comes first`),
      'set aside': pursuit.setAside?.reason,
      met: 'what it wants already holds',
      dormant: `it waits for ${ambition.when.find(({ gap }) => gap(scope) > 0)?.text}`,
      resting: 'it was met a short while ago',
      over: 'it has been met, or its deadline has passed',
    };
    return { ...account, state: standing, reason: reasons[standing] };
  });
  return {
    doing: station ? `${doingAt(errand)} (${station.service.name})` : unplanned,
    ambitions: accounts.sort((a, b) => b.urgency - a.urgency),
    plan: (pursued ? mind.plan : []).flatMap(({ station: key, times }) => {
      const step = stationAt(world, key);
      return step ? [{ object: step.entity.spec.name, service: step.service.name, times }] : [];
    }),
    ...(order && { order }),
  };
}
