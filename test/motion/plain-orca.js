// ORCA between bodies. Its planes for walls are held against RVO2 itself.
import { cross, dot, leastBad, leftOf, length, minus, plainEngine, plus, scaled, unit } from './oracle.js';

function planeFor(body, other, seconds) {
  const { offset } = other;
  const [distance, reach] = [length(offset), body.personalSpace + other.personalSpace];
  const horizon = distance > reach ? body.timeHorizon : seconds;
  // The relative velocities that collide form a cone, cut off by a disc. `normal` points into it from its nearest edge.
  const toDisc = minus(scaled(offset, 1 / horizon), minus(body.velocity, other.velocity));
  let normal = unit(toDisc);
  if (distance > reach && dot(normal, offset) < reach) {
    const leg = Math.sign(cross(offset, toDisc)) * Math.sqrt(distance ** 2 - reach ** 2);
    normal = unit(plus(scaled(offset, reach), scaled(leftOf(offset), leg)));
  }
  const room = dot(normal, toDisc) - reach / horizon;
  return { normal, limit: dot(normal, body.velocity) + (other.driven ? room : room / 2) };
}

export const plainOrca = plainEngine(({ body, others, seconds }) => {
  const planes = others.filter(({ isHeeded }) => isHeeded).map((other) => planeFor(body, other, seconds));
  return leastBad([], planes, body.speed, body.preferred);
});
