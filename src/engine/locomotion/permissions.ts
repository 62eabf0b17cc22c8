// Who may go where: closed doors, areas that admit only some, and the jams that someone has chosen to avoid.
import type { Agent } from '../agents/population.ts';
import { Closures } from './closures.ts';
import type { Deps } from './deps.ts';
import { allHold } from '../core/expression/compiler.ts';
import { Scope } from '../core/expression/scope.ts';
import type { Attribute } from '../core/expression/vocabulary.ts';
import type { Walls } from '../avoidance/motion-engine.ts';
import { Accesses, LIFTS, STEPS, type Access } from '../routing/access.ts';
import type { Entity } from '../world/entity.ts';
import type { Zoning } from '../world/zoning.ts';

export interface SavedPermissions {
  shut: number[];
  closed: readonly number[];
  /** For each `access` of the bodies, the barriers that stop them. */
  barred: (readonly number[])[];
  shunned: [agent: number, bottlenecks: number[]][];
}

function bars(barrier: Entity, scope: Scope): boolean {
  const { self } = scope;
  scope.self = barrier;
  const admits = allHold(barrier.admits, scope);
  scope.self = self;
  return !admits;
}

const closedOf = (gates: Zoning['gates'], scope: Scope): Zoning['gates'] => gates.filter(([gate]) => bars(gate, scope));

const has = (scope: Scope, trait: Attribute | undefined): boolean =>
  !!trait && scope.values[scope.base + trait.index] !== 0;

const NONE: readonly number[] = [];

const idsOf = (entities: readonly Entity[]): number[] => entities.map(({ id }) => id);

/** What holds for all whom the same gates turn away. */
interface Barring {
  barriers: number[];
  /** What stops their bodies, and what their routes avoid if they know everything and shun nothing. */
  body?: Access;
  route?: Access;
}

export class Permissions {
  /** By agent: the bottlenecks that it goes round. */
  readonly shunned = new Map<number, number[]>();
  /** What stops bodies, which differs from what routes avoid: a turnstile stops them, and a jam does not. */
  private readonly physical = new Accesses();
  /** The doors and hazards that stop everyone. */
  shut: number[] = [];
  /** The world's `barrierChanges` when those were found. */
  private watched = -1;
  private readonly closures: Closures;
  /** The traits that the vocabulary had when it last grew. */
  private known = { length: 0, traits: {} as Record<'escaping' | 'usesStairs' | 'assisted', Attribute | undefined> };
  /** By the first gate of each group that turns them away, until the doors or the zones change. */
  private barrings = { zoning: undefined as Zoning | undefined, byGates: new Map<string, Barring>() };

  constructor(private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'knowledge'>) {
    this.closures = new Closures(deps);
  }

  get walls(): Walls {
    return { rings: this.deps.world.ground.rings, barred: this.physical.lists };
  }

  /** For someone in a supposed state, in which doors too may have been opened. */
  accessIn(scope: Scope): Access {
    const { ground, barrierChanges } = this.deps.world;
    if (!scope.supposed && barrierChanges === this.watched) return this.routeAccess(scope, this.barringOf(scope));
    return this.routeAccess(scope, {
      barriers: idsOf(ground.zoning.barriers.filter((barrier) => bars(barrier, scope))),
    });
  }

  /** For a route that anyone could take, gates apart. */
  throughOpenDoors(): Access {
    const { world, now } = this.deps;
    const scope = new Scope(now);
    const shut = idsOf(world.ground.zoning.doors.filter((door) => bars(door, scope)));
    return this.deps.steering.accesses.barring([...shut, ...this.closures.closedWith(shut)]);
  }

  /** Notices doors that have opened or shut. Call it once a step. */
  watchDoors(refreshAll: boolean): void {
    const { world, population, now } = this.deps;
    const scope = new Scope(now);
    const shut = idsOf(world.ground.zoning.doors.filter((door) => bars(door, scope)));
    let changed = shut.join() !== this.shut.join();
    if (changed || this.watched !== world.barrierChanges) changed = this.closures.update(shut) || changed;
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
    const { world, population } = this.deps;
    const { barriers, meters } = world.ground.zoning;
    const { steering } = this.deps;
    const { bodies } = population;
    const { id, slot } = agent;
    const concerns =
      barriers.length + meters.length + this.shunned.size + steering.walks.access[slot] + bodies.access[slot];
    if (concerns + world.connections.length === 0) return;
    const scope = population.scopeOf(agent);
    const barring = this.barringOf(scope);
    barring.body ??= this.physical.barring([...new Set([...barring.barriers, ...idsOf(meters)])]);
    bodies.access[slot] = barring.body.id;
    const route = this.routeAccess(scope, barring, this.shunned.get(id));
    if (route.id !== steering.walks.access[slot]) steering.reroute(slot);
    steering.walks.access[slot] = route.id;
  }

  shun(agent: Agent, bottlenecks: number[]): void {
    if (bottlenecks.length > 0) this.shunned.set(agent.id, bottlenecks);
    else if (!this.shunned.delete(agent.id)) return;
    this.refresh(agent);
  }

  save(): SavedPermissions {
    return { shut: this.shut, closed: this.closures.closed, barred: this.physical.lists, shunned: [...this.shunned] };
  }

  restore({ shut, closed, barred, shunned }: SavedPermissions): void {
    this.shut = shut;
    this.closures.closed = closed;
    for (const barriers of barred) this.physical.barring(barriers);
    for (const [id, bottlenecks] of shunned) this.shunned.set(id, bottlenecks);
  }

  private barringOf(scope: Scope): Barring {
    const { zoning } = this.deps.world.ground;
    if (this.barrings.zoning !== zoning) this.barrings = { zoning, byGates: new Map() };
    const closed = zoning.gates.length === 0 ? zoning.gates : closedOf(zoning.gates, scope);
    const key = closed.length === 0 ? '' : closed.map(([{ id }]) => id).join();
    const { byGates } = this.barrings;
    let barring = byGates.get(key);
    if (!barring) byGates.set(key, (barring = { barriers: [...this.shut, ...idsOf(closed.flat())] }));
    return barring;
  }

  /** What someone's routes keep out of: what they believe bars them, and what they would rather avoid. */
  private routeAccess(scope: Scope, barring: Barring, shunned = NONE): Access {
    const { knowledge } = this.deps;
    const { accesses } = this.deps.steering;
    const believed = knowledge?.barring(scope.me, barring.barriers) ?? barring.barriers;
    const closed = this.closedTo(scope);
    const avoided = closed.length > 0 ? [...shunned, ...closed] : shunned;
    if (believed === barring.barriers && avoided.length === 0) return (barring.route ??= accesses.barring(believed));
    return accesses.barring([...believed, ...avoided]);
  }

  /** The stairs and lifts that someone cannot take. Those who flee also avoid lifts. */
  private closedTo(scope: Scope): readonly number[] {
    const { site, connections } = this.deps.world;
    if (connections.length === 0) return this.closures.closed;
    const { escaping, usesStairs, assisted } = this.traits;
    const avoidsLifts = site.lifts.length > 0 && has(scope, escaping);
    const avoidsSteps = !!usesStairs && !has(scope, usesStairs) && !has(scope, assisted);
    const closed = this.closures.barring(scope);
    return avoidsLifts || avoidsSteps
      ? [...closed, ...(avoidsLifts ? [LIFTS] : []), ...(avoidsSteps ? [STEPS] : [])]
      : closed;
  }

  private get traits(): Permissions['known']['traits'] {
    const { vocabulary } = this.deps.world;
    const { length } = vocabulary.attributes.agent;
    if (this.known.length !== length) {
      const [escaping, usesStairs, assisted] = ['escaping', 'usesStairs', 'assisted'].map((name) =>
        vocabulary.find('agent', name),
      );
      this.known = { length, traits: { escaping, usesStairs, assisted } };
    }
    return this.known.traits;
  }
}
