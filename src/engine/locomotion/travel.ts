import type { Stage } from '../agents/stage.ts';
import { STEP, STEPS_PER_SECOND, type MotionEngine } from '../avoidance/motion-engine.ts';
import type { Link } from '../routing/terrain.ts';
import { Escalators, type Belt } from './escalators.ts';
import { keepFooting } from './footing.ts';
import { Jams, type SavedJams } from './jams.ts';
import { Lifts, type Car } from './lifts.ts';
import { makeWayFor } from './making-way.ts';
import { Meters } from './meters.ts';
import { Passes, type SavedPasses } from './passes.ts';
import { PlacedBodies, type PlacedBody } from './placed-bodies.ts';
import { settleStandoffs } from './standoffs.ts';

export interface SavedTravel {
  passes: SavedPasses;
  jams: SavedJams;
  /** One for each lift, and for each escalator. */
  cars: Car[];
  belts: Belt[];
  meters: [entity: number, readyAt: number][];
  placed: [name: string, body: PlacedBody][];
}

/** Getting people through a building: doors, jams, stairs and rides, around the motion engine's steps. */
export class Travel {
  readonly passes: Passes;
  readonly jams: Jams;
  readonly placed: PlacedBodies;
  private readonly lifts: Lifts;
  private readonly escalators: Escalators;
  private readonly meters: Meters;
  /** The version of the zones that people's access and footing were last fitted to. */
  private zones: number;

  constructor(private readonly stage: Stage) {
    this.passes = new Passes(stage);
    this.jams = new Jams(stage, this.passes);
    this.lifts = new Lifts(stage);
    this.escalators = new Escalators(stage);
    this.placed = new PlacedBodies(stage);
    this.meters = new Meters(stage);
    this.zones = stage.world.ground.zones.version;
  }

  /** Fits everyone's access and footing to zones that have come, gone or moved. */
  fitToZones(): void {
    const { world, population } = this.stage;
    const { ground, site } = world;
    if (this.zones === ground.zones.version) return;
    this.zones = ground.zones.version;
    keepFooting(population, site.surface, ground.zoning, true);
    this.passes.watchDoors(true);
  }

  /** Call it once a step, before steering. People make way for what has just come, and what has stayed settles. */
  meetObstacles(): void {
    const { world, population, now } = this.stage;
    const { obstacles } = world.ground;
    this.placed.noteStanding(now.step);
    makeWayFor(
      obstacles.loose.filter(({ since }) => since >= now.step - 1),
      population,
      world.ground,
    );
    if (obstacles.settle(now.step).length > 0) world.version++;
  }

  /** Takes the call of someone so many metres from a ride, and returns whether they are near enough to wait. */
  call(agent: number, link: Link, metres: number): boolean {
    return (link.by === 'lift' ? this.lifts : this.escalators).call(agent, link, metres);
  }

  /** Sets the bodies moving, and returns a function that finishes the move. Until then they stay where they were. */
  beginMove(motion: MotionEngine): () => void {
    const { bodies, agents } = this.stage.population;
    const { walls } = this.passes;
    this.meters.update();
    const count = this.placed.addBodies(agents.length);
    return motion.begin?.(bodies, count, walls, STEP) ?? (() => motion.step(bodies, count, walls, STEP));
  }

  /** What follows from a move: changes of height, rides, and getting out of each other's way. */
  afterMove(): void {
    const { world, population, now } = this.stage;
    keepFooting(population, world.site.surface, world.ground.zoning, false);
    this.lifts.update();
    this.escalators.update();
    if (now.step % STEPS_PER_SECOND < STEPS_PER_SECOND - 1) return;
    this.jams.closeCount();
    settleStandoffs(this.stage);
  }

  save(): SavedTravel {
    return {
      passes: this.passes.save(),
      jams: this.jams.save(),
      cars: this.lifts.cars,
      belts: this.escalators.belts,
      meters: [...this.meters.readyAt],
      placed: [...this.placed.bodies],
    };
  }

  restore(saved: SavedTravel): void {
    this.passes.restore(saved.passes);
    this.jams.restore(saved.jams);
    this.lifts.cars = saved.cars;
    this.escalators.belts = saved.belts;
    for (const [id, time] of saved.meters) this.meters.readyAt.set(id, time);
    for (const [name, body] of saved.placed) this.placed.bodies.set(name, body);
    this.placed.noteStanding(this.stage.now.step - 1);
  }
}
