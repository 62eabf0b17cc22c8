// Which ambition comes first, by urgency, determination, deadlines and what is passed on the way.
import type { Agent } from '../agents/population.ts';
import type { Stage } from '../agents/stage.ts';
import { distanceToBox } from '../core/geometry/region.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { Station } from '../world/entity.ts';
import type { Errands } from './errands.ts';
import type { Mind } from './mind.ts';
import { GLANCE, type Pursuing } from './pursuing.ts';
import { ambitionOf, fulfil, isPressing, standingOf, urgencyOf, type Pursuit } from './pursuit.ts';

export class Urgencies {
  /** For the agent that was weighed last: each pursuit's urgency, or minus infinity if it is not eligible. */
  private readonly scores: number[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly errands: Errands,
    private readonly pursuing: Pursuing,
  ) {}

  /** Scores the ambitions, and ends those that have been met or missed. */
  weigh(agent: Agent, mind: Mind): void {
    const { world, population, now } = this.stage;
    let scope = population.scopeOf(agent);
    for (let i = 0; i < mind.pursuits.length; i++) {
      const pursuit = mind.pursuits[i];
      const ambition = ambitionOf(this.stage, pursuit);
      let standing = standingOf(ambition, pursuit, scope, world.version);
      // Someone who has crossed into the place walks on, to leave room for the next.
      if (standing === 'met' && i === mind.current && mind.isVisiting) standing = 'eligible';
      if (standing === 'met' && (pursuit.begun || pursuit.targets)) {
        fulfil(ambition, pursuit, now.time);
        if (i === mind.current) this.pursuing.drop(agent, mind);
        scope = population.scopeOf(agent);
        standing = standingOf(ambition, pursuit, scope, world.version);
      }
      if (now.time > ambition.by && standing !== 'over') {
        if (standing === 'eligible' || standing === 'set aside')
          this.stage.report('missed', agent, undefined, { ambition: ambition.name });
        [standing, pursuit.restsUntil] = ['over', NEVER];
      }
      if (mind.sole >= 0 && i !== mind.sole) standing = 'dormant';
      if (standing === 'eligible' && ambition.by !== NEVER && i !== mind.current) this.reckon(agent, mind, pursuit);
      this.scores[i] = standing === 'eligible' ? urgencyOf(ambition, pursuit, scope) : -Infinity;
    }
    if (mind.current < 0) return;
    if (this.scores[mind.current] === -Infinity) this.pursuing.drop(agent, mind);
    else this.scores[mind.current] += population.valueOf(agent.slot, population.known.determination) + mind.pull;
  }

  /** The index of a pursuit, or -1 if none is eligible. */
  mostUrgent({ pursuits, current }: Mind): number {
    const { scores } = this;
    let best = current >= 0 && scores[current] > -Infinity ? current : -1;
    for (let i = 0; i < pursuits.length; i++) if (scores[i] > (best < 0 ? -Infinity : scores[best])) best = i;
    return best;
  }

  ruleOut(index: number): void {
    this.scores[index] = -Infinity;
  }

  /** Something near that serves a lesser ambition adds the agent's distractibility to that ambition's urgency. */
  glanceAround(agent: Agent, mind: Mind): void {
    const { world, population } = this.stage;
    const pull = population.valueOf(agent.slot, population.known.distractibility);
    if (pull <= 0 || this.errands.all.of(agent)?.phase !== 'going') return;
    const here = population.steering.spotOf(agent.slot);
    const toBeat = this.scores[mind.current];
    mind.pursuits.some((pursuit, i) => {
      if (i === mind.current || this.scores[i] + pull <= toBeat || mind.pull > 0) return false;
      const offers = ambitionOf(this.stage, pursuit).wanted.flatMap((attribute) => world.catalogue.changing(attribute));
      const isPassed = ({ entity, service }: Station): boolean =>
        !service.leaves && entity.deck === here.deck && distanceToBox(here, entity.box) < GLANCE;
      return (
        offers.some((offer) => offer.nearest(here, 1).some(isPassed)) && this.pursuing.takeUp(agent, mind, i, pull)
      );
    });
  }

  /** Besides an escape, only a deadline takes someone away from a service. */
  isCalledAway(agent: Agent, mind: Mind): boolean {
    const { world, population, now } = this.stage;
    if (mind.sole >= 0 || (mind.current >= 0 && isPressing(mind.pursuits[mind.current], now.time))) return false;
    for (const pursuit of mind.pursuits) {
      const ambition = ambitionOf(this.stage, pursuit);
      if (ambition.by === NEVER || pursuit === mind.pursuits[mind.current]) continue;
      if (standingOf(ambition, pursuit, population.scopeOf(agent), world.version) !== 'eligible') continue;
      this.reckon(agent, mind, pursuit);
      if (isPressing(pursuit, now.time) && now.time <= ambition.by) return true;
    }
    return false;
  }

  /** Works out when an ambition with a deadline has to be started on, more often as that time nears. */
  private reckon(agent: Agent, mind: Mind, pursuit: Pursuit): void {
    const { time } = this.stage.now;
    if (time < (pursuit.timing?.reckonAt ?? 0) || isPressing(pursuit, time)) return;
    const plan = this.pursuing.planFor(agent, mind, pursuit);
    if (plan) this.pursuing.schedule(agent, pursuit, plan);
  }
}
