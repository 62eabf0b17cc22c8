// Agent engines of the user's own, which decide in place of the semantic mind.
import type { Agent as AgentRecord } from '../agents/population.ts';
import type { Stage } from '../agents/stage.ts';
import type { Value } from '../core/expression/vocabulary.ts';
import { distance } from '../core/geometry/region.ts';
import { point } from '../core/geometry/shape.ts';
import { refuse } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { parse } from '../core/input/parse.ts';
import type { Control } from '../decision/control.ts';
import type { Outcome } from '../decision/errand.ts';
import type { Errands } from '../decision/errands.ts';
import { goalAt } from '../routing/terrain.ts';
import type { FloorGiven, ObjectDescription, Position } from './api.ts';
import { attributeOf, setAttributes } from './attributes.ts';
import { floorOf, withFloorNamed } from './floors.ts';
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
    private readonly stage: Stage,
    private readonly errands: Errands,
  ) {}

  enter({ id }: AgentRecord): void {
    this.memories.set(id, {});
  }

  leave({ id }: AgentRecord): void {
    this.memories.delete(id);
  }

  think(agent: AgentRecord, outcome: Outcome | undefined): void {
    const { stage, errands } = this;
    const { world, population } = stage;
    const { site } = world;
    const here = population.steering.spotOf(agent.slot);
    this.engine.think({
      id: agent.id,
      time: stage.now.time,
      position: [here.x + site.origin.x, here.y + site.origin.y],
      floor: floorOf(site, population.bodies, agent.slot),
      busy: errands.all.of(agent) !== undefined || population.steering.isWalking(agent.slot),
      outcome,
      memory: this.memories.get(agent.id)!,
      random: () => stage.random.next(),
      get: (name) => attributeOf(population, agent, name),
      set: (name, value) => setAttributes(population, agent, { [name]: value }),
      find: (query) =>
        findAround(world, here, query).filter(
          ({ handle }) => stage.knowledge?.knows(agent, world.entities.get(handle)!) ?? true,
        ),
      walkTo(position, floor) {
        const goal = goalAt({
          ...site.local(parse(point, position, ['position'])),
          deck: site.floorNamed(withFloorNamed(site, { floor }).floor?.toString(), ['floor']),
        });
        errands.cancel(agent);
        population.steering.walk(agent.slot, goal, 0.3);
      },
      use: (object, service) => this.use(agent, object, service),
      stop: () => errands.cancel(agent),
    });
  }

  save(): SavedNotes {
    return [...this.memories];
  }

  restore(saved: SavedNotes): void {
    this.memories = new Map(saved);
  }

  private use(agent: AgentRecord, object: number | string, service: string | undefined): void {
    const { world, population } = this.stage;
    const { directory } = world;
    const entities = typeof object === 'number' ? [world.entities.get(object)] : directory.matching(nameKey(object));
    const offered = entities.flatMap((entity) => entity?.stations ?? []);
    if (offered.length === 0) refuse([], directory.unknown('object with a service', String(object), true));
    const names = offered.map((station) => station.service.name);
    const wanted = service ?? names[0];
    const stations = offered.filter((station) => station.service.key === nameKey(wanted));
    if (stations.length === 0) refuse([], unknownName('service', wanted, names));
    const here = population.steering.spotOf(agent.slot);
    this.errands.begin(
      agent,
      stations.reduce((a, b) => (distance(b.entity.at, here) < distance(a.entity.at, here) ? b : a)),
    );
  }
}
