// Looking: how those who do not know everything come to know things.
import type { WayOfKnowing } from '../agents/knowledge.ts';
import type { Agent } from '../agents/population.ts';
import { routerOf, type Deps } from '../locomotion/deps.ts';
import type { Located } from '../surface/navmesh.ts';
import { distance, distanceToBox } from '../core/geometry/region.ts';
import { addTo } from '../core/numeric/maps.ts';
import { cos } from '../core/numeric/portable-math.ts';
import type { Permissions } from '../locomotion/permissions.ts';
import type { Entity } from '../world/entity.ts';
import type { Beliefs } from './beliefs.ts';
import { apparentSize, AT_HAND, DISCERNIBLE, Eyes, stanceOf, type Cone } from './cone.ts';
import { isPlainDoor, isSamePlace } from './impression.ts';
import {
  blankMemory,
  holds,
  include,
  restoreMemories,
  saveMemories,
  type Memory,
  type SavedMemories,
} from './memory.ts';
import { Perceiving } from './perceiving.ts';
import { Scenery, showsItsBack, SURVEYED, type Surroundings } from './scenery.ts';
import { findLookouts, type Lookout } from './lookouts.ts';
import type { BoxIndex } from '../core/geometry/box-index.ts';
import { heightFrom, isLevelWith, type Spot } from '../surface/spot.ts';
import { SEEN_THROUGH } from '../world/smoke.ts';

/** Metres within which companions tell each other what they know. */
const EARSHOT = 4;
/** Of so many exits near where someone came in, the one with the shortest walk is the way that they came. */
const EXITS_TRIED = 3;

/** One look. */
interface Glance {
  memory: Memory;
  cone: Cone;
  /** The cosine of half of the cone's angle. */
  edge: number;
  eye: Located;
  surroundings: Surroundings;
}

const isInCone = ({ cone, edge }: Glance, dx: number, dy: number, metres: number): boolean =>
  metres < cone.length && dx * cone.dx + dy * cone.dy >= edge * metres;

export class Sight {
  readonly eyes: Eyes;
  private currentScenery: Scenery | undefined;
  /** With the version of the navmesh that they were found in. */
  private lookouts: { index: BoxIndex<Lookout>; version: number };
  private readonly perceiving: Perceiving;
  /** By the group's id, in the order of entering. */
  private readonly groups = new Map<number, Agent[]>();

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering'>,
    private readonly permissions: Permissions,
    readonly beliefs: Beliefs,
    /** By crowd. */
    private readonly ways: readonly WayOfKnowing[],
  ) {
    const { world, population } = deps;
    this.perceiving = new Perceiving(world, this.beliefs);
    this.eyes = new Eyes(population, deps.steering);
    this.lookouts = this.findLookouts();
    world.watcher = (entity) => {
      if (this.beliefs.notice(entity)) this.currentScenery = undefined;
    };
  }

  get scenery(): Scenery {
    const { world } = this.deps;
    if (this.currentScenery?.light !== world.ground.light())
      this.currentScenery = new Scenery(world, this.lookouts.index, this.beliefs.impressions);
    return this.currentScenery;
  }

  /** When what hides things has settled or gone, there are other places to look from, and nobody has been to them. */
  refit(): void {
    if (this.lookouts.version === this.deps.world.ground.light().navmesh.version) return;
    this.lookouts = this.findLookouts();
    this.currentScenery = undefined;
    for (const memory of this.beliefs.memories.bySlot)
      if (memory) Object.assign(memory, { seen: [], visited: [], boundFor: -1 });
  }

  /** A newcomer knows the way that it came in, its familiar exit and its own things. */
  enter(agent: Agent): void {
    if (this.ways[agent.crowd] === 'everything') return;
    const { world, population } = this.deps;
    const { familiarExit } = population.known;
    const memory = blankMemory();
    this.beliefs.memories.set(agent, memory);
    if (agent.group) addTo(this.groups, agent.group, agent);
    const familiar = world.vocabulary.decode(familiarExit, population.valueOf(agent.slot, familiarExit));
    const own = agent.owns.map((id) => world.entities.get(id)!);
    for (const entity of [...this.wayIn(agent), ...world.directory.named(String(familiar)), ...own])
      this.beliefs.hearOf(memory, entity);
    this.beliefs.dropNews();
  }

  leave(agent: Agent): void {
    const others = this.groups.get(agent.group)?.filter((other) => other !== agent);
    if (others?.length) this.groups.set(agent.group, others);
    else this.groups.delete(agent.group);
  }

  /** Takes in what is in view or, with `allRound`, what turning about would show. `beliefs.news` has what was new. */
  look(agent: Agent, allRound = false): void {
    const { beliefs } = this;
    const { news } = beliefs;
    const memory = beliefs.memories.of(agent);
    beliefs.dropNews();
    if (!memory) return;
    const cone = this.eyes.coneOf(agent);
    const stance = stanceOf(cone);
    if (allRound || this.deps.world.smoke.isAnywhere || stance !== memory.stance)
      this.glance(memory, cone, this.ways[agent.crowd] === 'by sight', allRound);
    memory.stance = stance;
    if (agent.group) this.listen(agent, memory, cone);
    if (news.length > 0) this.permissions.refresh(agent);
  }

  save(): SavedMemories {
    return saveMemories(this.beliefs.memories.save());
  }

  restore(saved: SavedMemories): void {
    this.beliefs.memories.restore(restoreMemories(saved));
    for (const [agent] of this.beliefs.memories.entries().sort(([a], [b]) => a.id - b.id))
      if (agent.group) addTo(this.groups, agent.group, agent);
  }

  private glance(memory: Memory, cone: Cone, bySight: boolean, allRound: boolean): void {
    const { scenery } = this;
    const eye = scenery.locate(cone);
    if (!eye) return;
    const edge = allRound ? -2 : cos(cone.angle / 2);
    const glance = { memory, cone, edge, eye, surroundings: scenery.around(cone) };
    this.seeThings(glance, bySight);
    if (!bySight) this.perceiving.look(memory, scenery, cone, allRound);
    this.seeLookouts(glance);
    if (memory.stale.length > 0) this.checkBeliefs(glance, bySight);
  }

  private findLookouts(): Sight['lookouts'] {
    const { navmesh } = this.deps.world.ground.light();
    return { index: findLookouts(navmesh), version: navmesh.version };
  }

  private wayIn({ slot }: Agent): Entity[] {
    const { world, population } = this.deps;
    const here = population.spotOf(slot);
    const away = (exit: Entity): number => distanceToBox(here, exit.box) + 15 * heightFrom(exit, here.z);
    const exits = world.catalogue
      .changing(population.known.gone)
      .flatMap((offer) => offer.roughlyNearest(here, 8))
      .sort((a, b) => away(a.entity) - away(b.entity))
      .slice(0, EXITS_TRIED);
    const router = routerOf(this.deps, slot);
    const access = this.permissions.accessIn(population.scopeOf(population.agents[slot]));
    let [best, least] = [exits[0], Infinity];
    for (const exit of exits.length > 1 ? exits : []) {
      const goal = distanceToBox(here, exit.entity.box) < least && world.places.approach(exit, here);
      const metres = goal ? router.metres(here, goal, access) : Infinity;
      if (metres < least) [best, least] = [exit, metres];
    }
    return best ? [best.entity] : [];
  }

  /** Whatever the eyes do, a door is felt by someone who comes up to it. */
  private seeThings(glance: Glance, bySight: boolean): void {
    const { memory, cone, eye, surroundings } = glance;
    const { marks, doors } = surroundings;
    const { x, y, length } = cone;
    const farthest = bySight ? Math.max(length, AT_HAND) : AT_HAND;
    let settled = 0;
    for (let i = 0; i < marks.length; i += 5) {
      const id = marks[i + 3];
      const dx = marks[i] - x;
      const dy = marks[i + 1] - y;
      if (id === settled || dx * dx + dy * dy > farthest * farthest) continue;
      const metres = Math.sqrt(dx * dx + dy * dy);
      const isShown = bySight && isInCone(glance, dx, dy, metres);
      if (!isShown && metres > AT_HAND) continue;
      if (holds(memory.known, id)) settled = id;
      else if (this.scenery.sees(eye, { x: marks[i], y: marks[i + 1], z: marks[i + 2] }, doors, id)) {
        const entity = this.deps.world.entities.get(id)!;
        const isMadeOut =
          isShown &&
          apparentSize(cone, marks[i + 4], metres) >= DISCERNIBLE &&
          !this.isInSmoke(cone, { x: marks[i], y: marks[i + 1], z: marks[i + 2] }, entity);
        if (isMadeOut || (metres <= AT_HAND && isPlainDoor(entity))) this.takeIn(memory, entity, cone);
      }
    }
  }

  private isInSmoke(from: Spot, to: Spot, { nature }: Entity): boolean {
    return this.deps.world.smoke.hides(from, to, SEEN_THROUGH[nature.properties.has('lit') ? 'lit' : 'reflecting']);
  }

  private takeIn(memory: Memory, entity: Entity, cone: Cone): void {
    const { id, at, nature } = entity;
    if (showsItsBack(entity, cone)) return;
    this.beliefs.learn(memory, id);
    if (nature.pointsTo) this.beliefs.readSign(memory, nature.pointsTo, at);
  }

  private seeLookouts(glance: Glance): void {
    const { memory, cone, eye, surroundings } = glance;
    const { lookouts, doors } = surroundings;
    const farthest = Math.min(SURVEYED, cone.length / 2);
    for (let i = 0; i < lookouts.length; i += 4) {
      const dx = lookouts[i] - cone.x;
      const dy = lookouts[i + 1] - cone.y;
      const metres = Math.sqrt(dx * dx + dy * dy);
      if (metres > farthest || !isInCone(glance, dx, dy, metres) || holds(memory.seen, lookouts[i + 3])) continue;
      if (this.scenery.sees(eye, { x: lookouts[i], y: lookouts[i + 1], z: lookouts[i + 2] }, doors))
        include(memory.seen, lookouts[i + 3]);
    }
  }

  /** Finds out what is not where it was. By shapes, that takes being there. */
  private checkBeliefs(glance: Glance, bySight: boolean): void {
    const { memory, cone, eye, surroundings } = glance;
    for (const belief of memory.stale) {
      const metres = distance(belief, cone);
      if (belief.entity === 0 && belief.gains.length === 0) continue;
      const isShown = bySight && isInCone(glance, belief.x - cone.x, belief.y - cone.y, metres);
      if (metres > AT_HAND && (!isShown || isSamePlace(belief, this.beliefs.impressions.get(belief.entity)))) continue;
      const place = this.scenery.locate(belief);
      if (place && this.scenery.sees(eye, place, surroundings.doors, belief.entity))
        this.beliefs.correct(memory, belief);
    }
  }

  private listen(agent: Agent, memory: Memory, here: Cone): void {
    for (const other of this.groups.get(agent.group)!) {
      const spot = this.deps.population.spotOf(other.slot);
      if (other === agent || !isLevelWith(spot, here) || distance(spot, here) > EARSHOT) continue;
      const { known, seen, visited } = this.beliefs.memories.of(other)!;
      for (const id of known) this.beliefs.learn(memory, id);
      for (const id of seen) include(memory.seen, id);
      for (const id of visited) include(memory.visited, id);
    }
  }
}
