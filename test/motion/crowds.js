// Bodies and walls for the motion tests, without a simulation around them.
import { createBodies } from '../../src/engine/avoidance/motion-engine.ts';

const USUAL = {
  speed: 1.34,
  radius: 0.15,
  personalSpace: 0.25,
  neighbourDistance: 5,
  neighbourCount: 10,
  timeHorizon: 2,
};

export function seeded(seed) {
  let state = 1 + 7919 * seed;
  return (low = 0, high = 1) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Each person is an object with any of the columns of `Bodies`. */
export function bodiesOf(people) {
  const table = createBodies();
  table.reserve(people.length);
  people.forEach((person, slot) => {
    for (const [name, value] of Object.entries({ ...USUAL, ...person })) {
      if (Array.isArray(value)) table.columns[name].set(value, (name === 'position' ? 3 : 2) * slot);
      else table.columns[name][slot] = value;
    }
  });
  return table.columns;
}

export const positionOf = ({ position }, slot) => [position[3 * slot], position[3 * slot + 1]];
export const velocityOf = ({ velocity }, slot) => [velocity[2 * slot], velocity[2 * slot + 1]];
export const apart = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

const ringOf = (corners, { z = 0, ...extra } = {}) => ({
  barrier: 0,
  points: corners.map(([x, y]) => ({ x, y, z })),
  ...extra,
});
const box = (x, y, width, height) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

export const room = (x, y, width, height, extra) => ringOf(box(x, y, width, height), extra);
export const block = (x, y, width, height, extra) => ringOf(box(x, y, width, height).reverse(), extra);
export const pillar = (x, y, radius, sides, turn = 0) =>
  ringOf(
    times(sides, (i) => turn - (2 * Math.PI * i) / sides).map((a) => [
      x + radius * Math.cos(a),
      y + radius * Math.sin(a),
    ]),
  );
export const wallsOf = (...rings) => ({ rings, barred: [[]] });

export const edgesOf = ({ points }) =>
  points.map((a, i) => [a, points[(i + 1) % points.length]].map(({ x, y }) => [x, y]));

export function nearestOn([[ax, ay], [bx, by]], [x, y]) {
  const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
  const clamped = Math.min(Math.max(share, 0), 1);
  return [ax + clamped * (bx - ax), ay + clamped * (by - ay)];
}

/** Odd inside a room and outside its blocks. */
export const isOnFloor = (rings, [x, y]) =>
  rings
    .flatMap(edgesOf)
    .filter(([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)).length %
    2 ===
  1;

/** People who all differ, in a square, `spacing` from each other and `clearance` from any wall. */
export function mixedCrowd(random, { count, side, spacing, rings = [], clearance = 0.3 }) {
  const places = [];
  const edges = rings.flatMap(edgesOf);
  while (places.length < count) {
    const place = [random(0, side), random(0, side)];
    const isClear = edges.every((edge) => apart(nearestOn(edge, place), place) > clearance);
    const isFree = isClear && (rings.length === 0 || isOnFloor(rings, place));
    if (isFree && places.every((other) => apart(other, place) > spacing)) places.push(place);
  }
  const heading = (speed, angle = random(0, 2 * Math.PI)) => [speed * Math.cos(angle), speed * Math.sin(angle)];
  return places.map((position) => {
    const [speed, radius] = [random(0.8, 1.8), random(0.13, 0.18)];
    return {
      position,
      velocity: heading(random(0, speed)),
      preferred: heading(speed),
      speed,
      radius,
      personalSpace: radius + random(0, 0.12),
      neighbourDistance: random(1, 6),
      neighbourCount: Math.floor(random(1, 24)),
      timeHorizon: random(0.5, 4),
    };
  });
}

export function worstOverlap(bodies, count) {
  let worst = 0;
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < i; j++) {
      worst = Math.max(
        worst,
        bodies.radius[i] + bodies.radius[j] - apart(positionOf(bodies, i), positionOf(bodies, j)),
      );
    }
  }
  return worst;
}
