// The kernel in plain JavaScript, by brute force: one body at a time, with every other body and wall looked at.
import { edgesOf, nearestOn, positionOf, times, velocityOf } from './crowds.js';

export const plus = ([ax, ay], [bx, by]) => [ax + bx, ay + by];
export const minus = ([ax, ay], [bx, by]) => [ax - bx, ay - by];
export const scaled = ([x, y], factor) => [x * factor, y * factor];
export const dot = ([ax, ay], [bx, by]) => ax * bx + ay * by;
export const cross = ([ax, ay], [bx, by]) => ax * by - ay * bx;
export const length = ([x, y]) => Math.hypot(x, y);
export const unit = (vector) => scaled(vector, 1 / (length(vector) || 1));
export const leftOf = ([x, y]) => [-y, x];

/** The velocity nearest to the goal, within the speed, with normal · v ≤ limit for every plane; or undefined. */
export function nearestAllowed(planes, speed, goal) {
  const candidates = [scaled(goal, Math.min(1, speed / length(goal)))];
  planes.forEach(({ normal, limit }, i) => {
    const onEdge = (metres) => plus(scaled(normal, limit), scaled(leftOf(normal), metres));
    const halfChord = Math.sqrt(speed ** 2 - limit ** 2);
    candidates.push(onEdge(cross(normal, goal)), onEdge(halfChord), onEdge(-halfChord));
    for (const other of planes.slice(0, i)) {
      candidates.push(onEdge((other.limit - limit * dot(normal, other.normal)) / cross(normal, other.normal)));
    }
  });
  return candidates
    .filter((v) => length(v) <= speed + 1e-9 && planes.every(({ normal, limit }) => dot(normal, v) <= limit + 1e-9))
    .sort((a, b) => length(minus(a, goal)) - length(minus(b, goal)))[0];
}

/** Where the loose planes leave nothing, they all give way by the least amount that leaves something. */
export function leastBad(firm, loose, speed, goal) {
  const within = (slack) =>
    nearestAllowed([...firm, ...loose.map((plane) => ({ ...plane, limit: plane.limit + slack }))], speed, goal);
  if (within(0)) return within(0);
  let [low, high] = [0, 20];
  while (high - low > 1e-8) [low, high] = within((low + high) / 2) ? [low, (low + high) / 2] : [(low + high) / 2, high];
  return within(high);
}

function guarded(body, wish, others, walls, seconds) {
  const firm = walls.map(({ offset }) => ({
    normal: unit(offset),
    limit: Math.max(length(offset) - body.radius, 0) / seconds,
  }));
  const loose = [];
  const depthIn = ({ offset, radius }) => body.radius + radius - length(offset);
  const isTangled = others.some((other) => depthIn(other) > 0.04);
  if (isTangled) {
    const pushes = others.map((other) => scaled(unit(other.offset), -Math.max(depthIn(other) + 0.1, 0)));
    wish = scaled(pushes.reduce(plus), 0.4 / seconds);
  }
  for (const { offset, radius, velocity, driven } of others) {
    const [normal, gap] = [unit(offset), length(offset) - body.radius - radius];
    if (driven) loose.push({ normal, limit: gap / seconds + dot(normal, velocity) });
    else if (!isTangled) firm.push({ normal, limit: Math.max(gap + 0.03, 0) / 2 / seconds });
  }
  return leastBad(firm, loose, body.speed, wish);
}

const isLeft = (from, to, point) => cross(minus(to, from), minus(point, from)) > 0;
const hides = ([a, b], eye, point) =>
  isLeft(a, b, eye) !== isLeft(a, b, point) && isLeft(eye, point, a) !== isLeft(eye, point, b);

function rowOf(bodies, slot) {
  const preferred = [...bodies.preferred.subarray(2 * slot, 2 * slot + 2)];
  const numbers = Object.fromEntries(Object.entries(bodies).map(([name, column]) => [name, column[slot]]));
  const aim = numbers.driven ? [0, 0] : unit(preferred);
  return { ...numbers, position: positionOf(bodies, slot), velocity: velocityOf(bodies, slot), preferred, aim };
}

/** A motion engine for level ground without barriers. `choose` gives the velocity that a body wants before the guard. */
export const plainEngine = (choose) => ({
  step(bodies, count, { rings }, seconds) {
    const crowd = times(count, (slot) => rowOf(bodies, slot));
    const edges = rings.flatMap(edgesOf);
    const widest = Math.max(...crowd.map(({ radius }) => radius));
    crowd.forEach((body, slot) => {
      if (body.driven) return;
      const touchRange = body.radius + widest + 2 * body.speed * seconds;
      const others = crowd
        .filter((other) => other !== body && !edges.some((edge) => hides(edge, body.position, other.position)))
        .map((other) => ({ ...other, offset: minus(other.position, body.position) }))
        .sort((a, b) => length(a.offset) - length(b.offset))
        .map((other, rank) => ({
          ...other,
          isHeeded: rank < body.neighbourCount && length(other.offset) < body.neighbourDistance,
        }))
        .filter(({ isHeeded, offset }) => isHeeded || length(offset) < touchRange);
      const walls = edges
        .filter(([a, b]) => isLeft(a, b, body.position))
        .map((edge) => ({ offset: minus(nearestOn(edge, body.position), body.position) }));
      const velocity = guarded(body, choose({ body, others, walls, seconds }), others, walls, seconds);
      bodies.velocity.set(velocity, 2 * slot);
      bodies.position.set(plus(body.position, scaled(velocity, seconds)), 3 * slot);
    });
  },
});
