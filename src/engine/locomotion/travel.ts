import { routerOf, type Stage } from '../agents/stage.ts';
import { STEP, STEPS_PER_SECOND, type MotionEngine } from '../avoidance/motion-engine.ts';
import { Footing } from './footing.ts';
import { Jams, type SavedJams } from './jams.ts';
import { Lifts, type Car } from './lifts.ts';
import { Meters } from './meters.ts';
import { Outsiders, type Outsider } from './outsiders.ts';
import { Passes, type SavedPasses } from './passes.ts';
import { settleStandoffs } from './standoffs.ts';

export interface SavedTravel {
  passes: SavedPasses;
  jams: SavedJams;
  /** One for each lift. */
  cars: Car[];
  meters: [entity: number, readyAt: number][];
  outsiders: [name: string, body: Outsider][];
}

/** Getting people through a building: doors, jams, stairs and lifts, around the motion engine's steps. */
export class Travel {
  readonly passes: Passes;
  readonly jams: Jams;
  readonly lifts: Lifts;
  readonly outsiders: Outsiders;
  private readonly meters: Meters;
  private readonly footing: Footing;

  constructor(private readonly stage: Stage) {
    this.passes = new Passes(stage);
    this.jams = new Jams(stage, this.passes);
    this.lifts = new Lifts(stage);
    this.outsiders = new Outsiders(stage);
    this.meters = new Meters(stage);
    this.footing = new Footing(stage);
  }

  /** After the walls have changed, moves whoever is now inside one to the nearest free floor. */
  regainGround(): void {
    const { population } = this.stage;
    const { bodies, steering } = population;
    this.jams.forget();
    for (const { slot } of population.agents) {
      const spot = steering.spotOf(slot);
      if (spot.deck < 0) continue;
      const { mesh } = routerOf(this.stage, slot).graph.decks[spot.deck];
      const free = mesh.locate(spot, 0.1) ? undefined : (mesh.locate(spot, 2) ?? mesh.locate(spot, 200));
      if (free) bodies.position.set([free.x, free.y], 3 * slot);
      steering.reroute(slot);
    }
    this.footing.update(true);
    this.passes.watchDoors(true);
  }

  /** Sets the bodies moving, and returns a function that finishes the move. Until then they stay where they were. */
  beginMove(motion: MotionEngine): () => void {
    const { bodies, agents } = this.stage.population;
    const { walls } = this.passes;
    this.meters.update();
    const count = this.outsiders.addBodies(this.footing.addReflections(agents.length));
    return motion.begin?.(bodies, count, walls, STEP) ?? (() => motion.step(bodies, count, walls, STEP));
  }

  /** What follows from a move: changes of deck, and getting out of each other's way. */
  afterMove(): void {
    const { now } = this.stage;
    this.footing.update(false);
    this.lifts.update();
    if (now.step % STEPS_PER_SECOND < STEPS_PER_SECOND - 1) return;
    this.jams.closeCount();
    settleStandoffs(this.stage);
  }

  save(): SavedTravel {
    return {
      passes: this.passes.save(),
      jams: this.jams.save(),
      cars: this.lifts.cars,
      meters: [...this.meters.readyAt],
      outsiders: [...this.outsiders.bodies],
    };
  }

  restore(saved: SavedTravel): void {
    this.passes.restore(saved.passes);
    this.jams.restore(saved.jams);
    this.lifts.cars = saved.cars;
    for (const [id, time] of saved.meters) this.meters.readyAt.set(id, time);
    this.outsiders.bodies = new Map(saved.outsiders);
  }
}
