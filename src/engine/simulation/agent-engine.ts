// Agent engines of the user's own, which decide in place of the semantic mind.
import type { Agent as AgentRecord } from '../agents/population.ts';
import type { Value } from '../core/expression/vocabulary.ts';
import { distance } from '../core/geometry/region.ts';
import { point } from '../core/geometry/shape.ts';
import { refuse } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { parse } from '../core/input/parse.ts';
import type { Deps } from '../decision/deps.ts';
import type { Outcome } from '../decision/errand.ts';
import type { Errands } from '../decision/errands.ts';
import type { Control } from '../decision/minds.ts';
import { walking } from '../decision/plan.ts';
import { goalAt } from '../routing/goal.ts';
import type { Station } from '../world/entity.ts';
import type { FloorGiven, ObjectDescription, Position } from './api.ts';
import { attributeOf, setAttributes } from './attributes.ts';
import { withFloorNamed } from './floors.ts';
import { findAround, type Query } from './query.ts';

/** One agent, as its engine sees and commands it. It is valid only during `think`. */
export interface Agent {
  readonly id: number;
  /** Seconds since the start. */
  readonly time: number;
  readonly position: Position;
  /** An index into `Layout.floors`. */
  readonly floor: number;
  /** Whether it is still carrying out the last command. */
  readonly busy: boolean;
  /** How the last command ended, in the one call that follows its end. */
  readonly outcome: 'done' | 'failed' | 'gave up' | undefined;
  /** The engine's own notes on this agent. Plain data here is saved and restored with the simulation. */
  readonly memory: Record<string, unknown>;
  /** From 0 up to 1, out of the simulation's seeded stream. */
  random(): number;
  get(attribute: string): Value;
  set(attribute: string, value: Value): void;
  /** What is near it and fits, of the things that it knows of, nearest first. */
  find(query: Query): ObjectDescription[];
  walkTo(position: Position, floor?: FloorGiven): void;
  /** Goes to the nearest object with that handle, id, name or kind, queues, and uses the service named or its first. */
  use(object: number | string, service?: string): void;
  stop(): void;
}

export interface AgentEngine {
  /** Called when an agent enters, when a command has ended, and once a second besides. */
  think(agent: Agent): void;
}

export type SavedNotes = [agent: number, memory: Agent['memory']][];

export class CustomControl implements Control {
  private memories = new Map<number, Record<string, unknown>>();

  constructor(
    private readonly engine: AgentEngine,
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'random' | 'knowledge'>,
    private readonly errands: Pick<Errands, 'all'>,
  ) {}

  leave({ id }: AgentRecord): void {
    this.memories.delete(id);
  }

  think(agent: AgentRecord, outcome: Outcome | undefined, command: Parameters<Control['think']>[2]): void {
    if (!this.memories.has(agent.id)) this.memories.set(agent.id, {});
    const { deps, errands } = this;
    const { world, population } = deps;
    const { site } = world;
    const here = population.spotOf(agent.slot);
    this.engine.think({
      id: agent.id,
      time: deps.now.time,
      position: [here.x + site.origin.x, here.y + site.origin.y],
      floor: site.floorAt(population.spotOf(agent.slot)),
      busy: errands.all.of(agent) !== undefined || this.deps.steering.isWalking(agent.slot),
      outcome,
      memory: this.memories.get(agent.id)!,
      random: () => deps.random.next(),
      get: (name) => attributeOf(population, agent, name),
      set: (name, value) => setAttributes(population, agent, { [name]: value }),
      find: (query) =>
        findAround(world, here, query).filter(
          ({ handle }) => deps.knowledge?.knows(agent, world.entities.get(handle)!) ?? true,
        ),
      walkTo(position, floor) {
        const { x, y } = parse(point, position, ['position']);
        const to = goalAt(
          site.spotOn(site.local({ x, y }), { floor: withFloorNamed(site, { floor }).floor?.toString() }, []),
        );
        command({ type: 'go', name: `${x}, ${y}`, at: [x, y] }, walking({ to, within: 0.3 }));
      },
      use: (object, wanted) => {
        const { key, entity, service } = this.stationFor(agent, object, wanted);
        const steps = [{ station: key, firstChoice: entity.id, pinned: true, times: 1 }];
        command({ type: 'use', name: service.name, services: [service.key], times: 1 }, { steps, seconds: 0 });
      },
      stop: () => command(),
    });
  }

  save(): SavedNotes {
    return [...this.memories];
  }

  restore(saved: SavedNotes): void {
    this.memories = new Map(saved);
  }

  private stationFor(agent: AgentRecord, object: number | string, service: string | undefined): Station {
    const { world, population } = this.deps;
    const { directory } = world;
    const entities = typeof object === 'number' ? [world.entities.get(object)] : directory.matching(nameKey(object));
    const offered = entities.flatMap((entity) => entity?.stations ?? []);
    if (offered.length === 0) refuse([], directory.unknown('object with a service', String(object), true));
    const names = offered.map((station) => station.service.name);
    const wanted = service ?? names[0];
    const stations = offered.filter((station) => station.service.key === nameKey(wanted));
    if (stations.length === 0) refuse([], unknownName('service', wanted, names));
    const here = population.spotOf(agent.slot);
    return stations.reduce((a, b) => (distance(b.entity.at, here) < distance(a.entity.at, here) ? b : a));
  }
}
