// Takes people over off-mesh links. One that is manual holds them at its start until the program has finished it.
import type { Agent } from '../agents/population.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import { directionTo, distance } from '../core/geometry/region.ts';
import type { Link } from '../routing/terrain.ts';
import type { Spot } from '../surface/spot.ts';
import { describeLink } from '../world/off-mesh.ts';
import { pickUp, setDown } from './carrying.ts';
import type { Deps } from './deps.ts';

export interface Crossing {
  agent: number;
  /** Its index among the site's off-mesh links. */
  link: number;
  /** When it began, and from where. */
  since: number;
  start: Spot;
}

/** Metres from a link's start within which someone gets on, and within which they wait while it is full. */
const AT_HAND = 0.6;
const WAITING = 1.6;

export class Crossings {
  all: Crossing[] = [];
  /** While nobody watches, a manual link is crossed like any other. */
  isUnattended = false;
  /** Of this step alone. */
  private calls: { agent: number; link: number }[] = [];

  constructor(private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'report'>) {}

  /** Takes the call of someone so many metres from a link, and returns whether they are to wait. */
  call(agent: number, { index }: Link, metres: number): boolean {
    if (metres < AT_HAND) this.calls.push({ agent, link: index });
    return metres < (this.isFull(index) ? WAITING : AT_HAND);
  }

  update(): void {
    const { world, population, now } = this.deps;
    if (this.all.length + this.calls.length === 0) return;
    this.all = this.all.filter(({ agent }) => population.byId.has(agent));
    for (const { agent, link, since, start } of this.all) {
      const { to, spec } = world.site.offMesh[link];
      if (spec.manual && !this.isUnattended) continue;
      const share = (now.time - since) / Math.max(spec.takes, STEP);
      const between = (['x', 'y', 'z'] as const).map((axis) => start[axis] + share * (to[axis] - start[axis]));
      if (share > 1 - 1e-6) this.finish(agent);
      else population.bodies.position.set(between, 3 * population.byId.get(agent)!.slot);
    }
    for (const { agent, link } of this.calls.splice(0)) this.begin(population.byId.get(agent), link);
  }

  /** Returns whether they were on a link. */
  finish(id: number): boolean {
    const { world, population } = this.deps;
    const [agent, crossing] = [population.byId.get(id), this.all.find((one) => one.agent === id)];
    if (!agent || !crossing) return false;
    const { x, y, z } = world.site.offMesh[crossing.link].to;
    this.drop(agent);
    population.bodies.position.set([x, y, z], 3 * agent.slot);
    setDown(this.deps, agent.slot);
    return true;
  }

  drop({ id }: Agent): void {
    this.all = this.all.filter(({ agent }) => agent !== id);
  }

  private isFull(index: number): boolean {
    const { offMesh } = this.deps.world.site;
    const { spec } = offMesh[index];
    return this.all.filter(({ link }) => offMesh[link].spec === spec).length >= spec.capacity;
  }

  private begin(agent: Agent | undefined, index: number): void {
    const { world, population, steering, now, report } = this.deps;
    if (!agent || !steering.waitsForRide(agent.slot) || this.isFull(index)) return;
    const [link, start] = [world.site.offMesh[index], population.spotOf(agent.slot)];
    this.all.push({ agent: agent.id, link: index, since: now.time, start });
    pickUp(this.deps, agent.slot);
    const { x, y } = directionTo(start, link.to);
    if (distance(start, link.to) > 0.1) steering.walks.facing.set([x, y], 2 * agent.slot);
    report('link', agent, undefined, { detail: link.name, also: { link: describeLink(world.site, link) } });
  }
}
