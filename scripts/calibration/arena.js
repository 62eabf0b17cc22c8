// Walkers, walls, routes and the kernel: as much of a simulation as decides how people move.
import { importSource } from '../import-source.js';

const source = await importSource('calibration', [
  'engine/avoidance/kernel-engine.ts',
  'engine/avoidance/motion-engine.ts',
  'engine/avoidance/gait.ts',
  'engine/core/input/parse.ts',
  'engine/world/schema.ts',
  'engine/world/site.ts',
  'engine/world/ground.ts',
  'engine/surface/spot.ts',
  'engine/locomotion/steering.ts',
]);
export const { CALIBRATED, STEP } = source;

const BODY = { radius: 0.15, personalSpace: 0.25, neighbourDistance: 3, neighbourCount: 10, timeHorizon: 2 };

export const ringOf = (corners) => corners.map(([x, y]) => ({ x, y }));
export const box = (x, y, width, height) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

export function randomFrom(seed) {
  let state = 1 + ((seed * 1103515245) % 2147483646);
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

export class Arena {
  count = 0;
  steps = 0;
  /** When each walker reached its exit, in seconds. */
  departures = [];
  #table = source.createBodies();
  bodies = this.#table.columns;
  #steering = new source.Steering(this.bodies);
  #waiting = [];

  /** The first of the `outlines` is the floor, and the rest are holes in it. */
  static async create(outlines, { gait, seed }) {
    return new Arena(
      outlines.map(ringOf),
      await source.createKernelEngine({ model: 'walking', threads: 1, gait }),
      seed,
    );
  }

  constructor(region, engine, seed) {
    this.engine = engine;
    this.random = randomFrom(seed);
    const site = new source.Site({ ...source.parse(source.world, {}), walkable: [region] });
    const { rings, navigator } = new source.Ground(site, []);
    this.walls = { rings, barred: [[]] };
    this.navigator = navigator;
  }

  get time() {
    return this.steps * STEP;
  }

  /** With the speeds of the built-in `walkers`. */
  place(x, y) {
    const slot = this.count++;
    this.#table.clearRow(slot);
    this.#steering.add(slot);
    this.bodies.position.set([x, y], 3 * slot);
    this.bodies.speed[slot] = Math.min(Math.max(1.34 + 0.2 * this.random.normal(), 0.7), 2);
    for (const [name, value] of Object.entries(BODY)) this.bodies[name][slot] = value;
    return slot;
  }

  /** So many will come in as soon as there is room. Both places are [x, y, width, height]. */
  send(count, area, exit) {
    const goal = {
      name: exit.join(),
      x: exit[0] + exit[2] / 2,
      y: exit[1] + exit[3] / 2,
      z: 0,
      area: source.levelFootprint([ringOf(box(...exit))], 0),
    };
    const queue = this.#waiting.find((other) => other.area === area);
    if (queue) queue.count += count;
    else this.#waiting.push({ count, area, goal });
  }

  /** Lets people in, steers them, moves them, and lets them out. */
  step() {
    for (const queue of this.#waiting) while (queue.count >= 1 && this.#admit(queue)) queue.count--;
    const arrived = [];
    this.#steering.steer(this.steps, this.navigator, { lost: () => {} });
    this.#steering.reportArrivals((slot) => arrived.push(slot));
    for (const slot of arrived.reverse()) {
      this.#steering.remove(slot);
      this.#table.copyRow(--this.count, slot);
      this.departures.push(this.time);
    }
    this.move();
  }

  move() {
    this.engine.step(this.bodies, this.count, this.walls, STEP);
    this.steps++;
  }

  #admit({ area: [left, bottom, width, height], goal }) {
    const { position } = this.bodies;
    for (let attempt = 0; attempt < 30; attempt++) {
      const x = left + BODY.radius + (width - 2 * BODY.radius) * this.random.uniform();
      const y = bottom + BODY.radius + (height - 2 * BODY.radius) * this.random.uniform();
      const room = 2 * BODY.radius + Math.max(0.3 - attempt / 40, 0.05);
      let slot = 0;
      while (slot < this.count && (position[3 * slot] - x) ** 2 + (position[3 * slot + 1] - y) ** 2 > room ** 2) slot++;
      if (slot < this.count) continue;
      this.#steering.walk(this.place(x, y), goal);
      return true;
    }
    return false;
  }
}
