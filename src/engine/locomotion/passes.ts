// Who may go where: closed doors, areas that admit only some, and the jams that someone has chosen to avoid.
import type { Agent } from '../agents/population.ts';
import type { Stage } from '../agents/stage.ts';
import { allHold } from '../core/expression/compiler.ts';
import { Scope } from '../core/expression/scope.ts';
import type { Walls } from '../avoidance/motion-engine.ts';
import { Accesses, LIFTS, type Access } from '../routing/terrain.ts';
import type { Entity } from '../world/entity.ts';
import type { Ground } from '../world/ground.ts';

export interface SavedPasses {
  shut: number[];
  /** For each `access` of the bodies, the barriers that stop them. */
  barred: (readonly number[])[];
  shunned: [agent: number, pinches: number[]][];
}

function bars(barrier: Entity, scope: Scope): boolean {
  const { self } = scope;
  scope.self = barrier;
  const admits = allHold(barrier.admits, scope);
  scope.self = self;
  return !admits;
}

const idsOf = (entities: readonly Entity[]): number[] => entities.map(({ id }) => id);

/** What holds for all whom the same gates turn away. */
interface Barring {
  barriers: number[];
  /** What stops their bodies, and what their routes avoid if they know everything and shun nothing. */
  body?: Access;
  route?: Access;
}

export class Passes {
  /** By agent: the pinches that it goes round. */
  readonly shunned = new Map<number, number[]>();
  /** What stops bodies, which differs from what routes avoid: a turnstile stops them, and a jam does not. */
  private readonly physical = new Accesses();
  /** The doors and hazards that stop everyone. */
  shut: number[] = [];
  /** The world's `barrierChanges` when those were found. */
  private watched = -1;
  /** By the first gate of each group that turns them away, until the doors or the ground change. */
  private barrings = { ground: undefined as Ground | undefined, byGates: new Map<string, Barring>() };

  constructor(private readonly stage: Stage) {}

  get walls(): Walls {
    return { rings: this.stage.world.ground.rings, barred: this.physical.lists };
  }

  /** For someone in a supposed state, in which doors too may have been opened. */
  accessIn(scope: Scope): Access {
    const { ground, barrierChanges } = this.stage.world;
    if (!scope.supposed && barrierChanges === this.watched) return this.routeAccess(scope.me, this.barringOf(scope));
    return this.routeAccess(scope.me, { barriers: idsOf(ground.barriers.filter((barrier) => bars(barrier, scope))) });
  }

  /** Notices doors that have opened or shut. Call it once a step. */
  watchDoors(refreshAll: boolean): void {
    const { world, population, now } = this.stage;
    const scope = new Scope(now);
    const shut = idsOf(world.ground.doors.filter((door) => bars(door, scope)));
    const changed = shut.join() !== this.shut.join();
    if (changed) {
      world.version++;
      this.barrings.byGates.clear();
    }
    this.shut = shut;
    this.watched = world.barrierChanges;
    if (changed || refreshAll) for (const agent of population.agents) this.refresh(agent);
  }

  /** Brings an agent's access up to date with its attributes. */
  refresh(agent: Agent): void {
    const { world, population } = this.stage;
    const { barriers, meters } = world.ground;
    const { steering, bodies } = population;
    const { id, slot } = agent;
    const concerns = barriers.length + meters.length + this.shunned.size + Number(this.avoidsLifts(id));
    if (concerns + steering.walks.access[slot] + bodies.access[slot] === 0) return;
    const barring = this.barringOf(population.scopeOf(agent));
    barring.body ??= this.physical.barring([...new Set([...barring.barriers, ...idsOf(meters)])]);
    bodies.access[slot] = barring.body.id;
    const route = this.routeAccess(id, barring, this.shunned.get(id));
    if (route.id !== steering.walks.access[slot]) steering.reroute(slot);
    steering.walks.access[slot] = route.id;
  }

  shun(agent: Agent, pinches: number[]): void {
    if (pinches.length > 0) this.shunned.set(agent.id, pinches);
    else if (!this.shunned.delete(agent.id)) return;
    this.refresh(agent);
  }

  save(): SavedPasses {
    return { shut: this.shut, barred: this.physical.lists, shunned: [...this.shunned] };
  }

  restore({ shut, barred, shunned }: SavedPasses): void {
    this.shut = shut;
    for (const barriers of barred) this.physical.barring(barriers);
    for (const [id, pinches] of shunned) this.shunned.set(id, pinches);
  }

  private barringOf(scope: Scope): Barring {
    const { ground } = this.stage.world;
    if (this.barrings.ground !== ground) this.barrings = { ground, byGates: new Map() };
    const closed = ground.gates.length === 0 ? ground.gates : ground.gates.filter(([gate]) => bars(gate, scope));
    const key = closed.length === 0 ? '' : closed.map(([{ id }]) => id).join();
    const { byGates } = this.barrings;
    if (!byGates.has(key)) byGates.set(key, { barriers: [...this.shut, ...idsOf(closed.flat())] });
    return byGates.get(key)!;
  }

  /** What someone's routes keep out of: what they believe bars them, and what they would rather avoid. */
  private routeAccess(id: number, barring: Barring, shunned: readonly number[] = []): Access {
    const { population, knowledge } = this.stage;
    const { accesses } = population.steering;
    const believed = knowledge?.barring(id, barring.barriers) ?? barring.barriers;
    const avoided = this.avoidsLifts(id) ? [...shunned, LIFTS] : shunned;
    if (believed === barring.barriers && avoided.length === 0) return (barring.route ??= accesses.barring(believed));
    return accesses.barring([...believed, ...avoided]);
  }

  /** Those who flee do. */
  private avoidsLifts(id: number): boolean {
    const { world, population } = this.stage;
    const escaping = world.site.lifts.length > 0 && world.vocabulary.find('agent', 'escaping');
    const agent = escaping && population.byId.get(id);
    return agent ? population.valueOf(agent.slot, escaping) !== 0 : false;
  }
}
