// Scenes from experiments with people. Each returns its findings: a value, and the range that it should lie in.
import { Arena, STEP, box } from './arena.js';

/** Density and speed in the Jülich corridor runs, closed at both ends by Weidmann's curve. */
const CORRIDOR_SPEEDS = [
  [0, 1.34],
  [0.67, 1.34],
  [1.14, 1.2],
  [1.68, 0.96],
  [2.06, 0.66],
  [2.46, 0.43],
  [3.06, 0.34],
  [4, 0.16],
  [5.4, 0],
  [99, 0],
];

/** People a metre, and the 10th and 90th percentile of their speed in single file (after RiMEA test 16). */
const SINGLE_FILE = {
  0.5: [0.71, 1.39],
  0.7: [0.6, 1.31],
  0.9: [0.45, 1.1],
  1.1: [0.32, 0.84],
  1.3: [0.19, 0.61],
  1.5: [0.11, 0.49],
  1.9: [0.05, 0.31],
  2.3: [0.03, 0.24],
  2.9: [0.02, 0.2],
};

/** People a second. Other widths pass 1.85 to 2.3 for each metre. */
const DOOR_FLOWS = { 0.5: [1.02, 1.19], 0.8: [1.29, 1.42], 1.2: [2.14, 2.36], 2.4: [4.9, 5.8] };

const finding = (name, value, low, high) => ({ name, value, low, high });

function againstCorridors(name, density, speed) {
  const next = CORRIDOR_SPEEDS.findIndex(([known]) => known > density);
  const [[d0, v0], [d1, v1]] = CORRIDOR_SPEEDS.slice(next - 1, next + 1);
  return finding(`${name}: m/s too fast`, speed - (v0 + ((v1 - v0) * (density - d0)) / (d1 - d0)), -0.2, 0.2);
}

/** Averages the people between two values of x, and their speed along x. */
class Strip {
  #samples = 0;
  #people = 0;
  #speeds = 0;

  constructor(left, right, width) {
    Object.assign(this, { left, right, width });
  }

  sample({ bodies: { position, velocity }, count }) {
    this.#samples++;
    for (let slot = 0; slot < count; slot++) {
      if (position[3 * slot] < this.left || position[3 * slot] > this.right) continue;
      this.#people++;
      this.#speeds += Math.abs(velocity[2 * slot]);
    }
  }

  get density() {
    return this.#people / this.#samples / ((this.right - this.left) * this.width);
  }

  get speed() {
    return this.#speeds / (this.#people || 1);
  }
}

function empty(arena, seconds, watch = () => {}) {
  do {
    arena.step();
    watch();
  } while (arena.count > 0 && arena.time < seconds);
}

/** Sums how much the velocities change from step to step, in m/s² for each person. */
class Jolts {
  #before = new Float32Array();
  #sum = 0;
  #samples = 0;

  sample({ bodies: { velocity }, count }) {
    for (let i = 0; 2 * count === this.#before.length && i < 2 * count; i += 2) {
      this.#sum +=
        Math.sqrt((velocity[i] - this.#before[i]) ** 2 + (velocity[i + 1] - this.#before[i + 1]) ** 2) / STEP;
      this.#samples++;
    }
    this.#before = velocity.slice(0, 2 * count);
  }

  get mean() {
    return this.#sum / this.#samples;
  }
}

/** A hall at 3 people a m² empties through an opening 1 m long. */
export const door = (width) => async (settings) => {
  const [half, count] = [Math.max(2.8, width / 2 + 2), Math.round(80 * Math.max(width, 1))];
  const [depth, bevel] = [count / 6 / half, width < 0.7 ? 0.15 : 0.01];
  const side = [
    [half, -5],
    [half, -1],
    [width / 2, -1],
    [width / 2, -bevel],
    [width / 2 + bevel, 0],
    [half, 0],
    [half, depth + 1],
  ];
  const arena = await Arena.create([[...side, ...side.map(([x, y]) => [-x, y]).reverse()]], settings);
  arena.send(count, [-half, 1, 2 * half, depth], [-half, -5, 2 * half, 1]);
  const [passed, jolts] = [[], new Jolts()];
  empty(arena, 150, () => {
    let through = arena.departures.length;
    for (let slot = 0; slot < arena.count; slot++) if (arena.bodies.position[3 * slot + 1] < -0.5) through++;
    while (passed.length < through) passed.push(arena.time);
    jolts.sample(arena);
  });
  const [first, last] = [Math.floor(0.1 * count), Math.floor(0.9 * count)];
  const [low, high] = DOOR_FLOWS[width] ?? [1.85 * width, 2.3 * width];
  return [
    finding(`door ${width} m: people/s`, (last - first) / (passed[last] - passed[first]) || 0, 0.85 * low, 1.15 * high),
    finding(`door ${width} m: jolts in m/s²`, jolts.mean, 0, 1.5),
  ];
};

/** A corridor 1.8 m wide, fed at `rate` people a second and narrowed to `outlet` at its end. */
export const corridor = (rate, outlet) => async (settings) => {
  const cheek = (1.8 - outlet) / 2;
  const side =
    cheek > 0
      ? [
          [0, 0],
          [24, 0],
          [24, cheek],
          [24.5, cheek],
          [24.5, 0],
          [28, 0],
        ]
      : [
          [0, 0],
          [28, 0],
        ];
  const arena = await Arena.create([[...side, ...side.map(([x, y]) => [x, 1.8 - y]).reverse()]], settings);
  const [entrance, strip] = [[0, 0, 8, 1.8], new Strip(17, 20, 1.8)];
  while (arena.time < 90) {
    arena.send(rate * STEP, entrance, [27, 0, 1, 1.8]);
    arena.step();
    if (arena.time > 50) strip.sample(arena);
  }
  const name = `corridor fed ${rate}/s, outlet ${outlet} m`;
  const carried = Math.min(rate, 2.85, 2 * outlet);
  return [
    againstCorridors(name, strip.density, strip.speed),
    finding(
      `${name}: people/s`,
      arena.departures.filter((time) => time > 50).length / 40,
      0.8 * carried,
      1.2 * carried,
    ),
    ...(rate > 1.9 * carried ? [finding(`${name}: people/m²`, strip.density, 2, 5)] : []),
  ];
};

/** The mean speed of people spread evenly round a ring 30 m long. */
async function speedOnRing(width, count, settings) {
  const middle = 15 / Math.PI;
  const circle = (radius) =>
    Array.from({ length: 48 }, (_, i) => [Math.cos, Math.sin].map((f) => radius * f((i * Math.PI) / 24)));
  const arena = await Arena.create([circle(middle + width / 2), circle(middle - width / 2).reverse()], settings);
  for (let i = 0; i < count; i++) {
    const [angle, radius] = [(2 * Math.PI * i) / count, middle + (((i * 0.618) % 1) - 0.5) * (width - 0.33)];
    arena.place(radius * Math.cos(angle), radius * Math.sin(angle));
  }
  const { position, velocity, preferred, speed } = arena.bodies;
  let [sum, samples] = [0, 0];
  while (arena.time < 16) {
    for (let slot = 0; slot < count; slot++) {
      const [x, y] = [position[3 * slot], position[3 * slot + 1]];
      const radius = Math.sqrt(x * x + y * y);
      preferred[2 * slot] = (-y * speed[slot]) / radius;
      preferred[2 * slot + 1] = (x * speed[slot]) / radius;
      if (arena.time < 8) continue;
      sum += (x * velocity[2 * slot + 1] - y * velocity[2 * slot]) / radius;
      samples++;
    }
    arena.move();
  }
  return sum / samples;
}

export const packedRing = (density) => async (settings) => [
  againstCorridors(`ring at ${density}/m²`, density, await speedOnRing(1.8, Math.round(54 * density), settings)),
];

export const singleFile = (density) => async (settings) => [
  finding(
    `single file at ${density}/m: m/s`,
    await speedOnRing(0.4, Math.round(30 * density), settings),
    ...SINGLE_FILE[density],
  ),
];

/** A corridor fed at both ends with half a person a second for each metre of width. */
export const twoWay = (width) => async (settings) => {
  const arena = await Arena.create([box(0, 0, 34, width)], settings);
  const [west, east, strip] = [[1, 0, 5, width], [28, 0, 5, width], new Strip(15, 19, width)];
  while (arena.time < 80) {
    arena.send((width / 2) * STEP, west, [33, 0, 1, width]);
    arena.send((width / 2) * STEP, east, [0, 0, 1, width]);
    arena.step();
    if (arena.time > 30) strip.sample(arena);
  }
  return [finding(`two-way ${width} m: m/s`, strip.speed, 0.83, 1.23)];
};

/** Two rooms 10 m square change people through a passage (after IMO test 8). The range rules out a deadlock. */
export const exchange = (width, length, count) => async (settings) => {
  const [near, far] = [5 - width / 2, 10 + length];
  const side = [
    [0, 0],
    [10, 0],
    [10, near],
    [far, near],
    [far, 0],
    [far + 10, 0],
  ];
  const arena = await Arena.create([[...side, ...side.map(([x, y]) => [x, 10 - y]).reverse()]], settings);
  arena.send(count, [1, 0, 5, 10], [far + 9, 0, 1, 10]);
  arena.send(count, [far + 4, 0, 5, 10], [0, 0, 1, 10]);
  const usual = 20 + length + (2 * count) / width;
  empty(arena, 2.5 * usual);
  const seconds = arena.time * (1 + arena.count / count);
  return [finding(`${count} against ${count} through ${width} × ${length} m: seconds`, seconds, 0, 2 * usual)];
};

/** What the parameters are fitted to. */
export const FITTED = [
  ...[0.5, 0.8, 1.2, 2.4].map(door),
  corridor(1.25, 1.8),
  corridor(2.47, 1.8),
  corridor(2.8, 0.7),
  corridor(2.8, 1.2),
  corridor(2, 0.5),
  ...[0.6, 1.2, 1.7, 2.1, 2.5, 3.5, 5].map(packedRing),
  ...[0.9, 1.1, 1.5, 2.9].map(singleFile),
  twoWay(4),
  exchange(2, 10, 100),
  exchange(0.9, 0.3, 25),
];

/** Other sizes of the same scenes, which the search does not see. */
export const HELD_OUT = [
  ...[0.6, 0.7, 1, 1.6, 2, 3.5, 5].map(door),
  corridor(1.8, 1.8),
  corridor(2.8, 1.8),
  corridor(2.5, 0.95),
  corridor(2, 0.6),
  ...[0.5, 1, 1.5, 2.3, 3, 4, 6].map(packedRing),
  ...[0.5, 0.7, 1.3, 1.9, 2.3].map(singleFile),
  twoWay(2.5),
  twoWay(6),
  exchange(2, 10, 50),
  exchange(1.2, 5, 50),
  exchange(0.5, 0.3, 5),
];
