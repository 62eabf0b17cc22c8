// Detour's crowd on the ground of one of our simulations: the same people from the same spots, bound for the same things.
import earcut from 'earcut';
import { Crowd, init, NavMeshQuery } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';
import { timeSteps } from './field.js';

await init();

const CELL = 0.15;
/** The flags are for turning early, avoiding others and straightening the path, as in Recast's own demo. */
const AGENT = {
  radius: 0.25,
  height: 1.8,
  maxSpeed: 1.34,
  maxAcceleration: 8,
  collisionQueryRange: 1.5,
  pathOptimizationRange: 7.5,
  separationWeight: 0,
  updateFlags: 1 | 2 | 8 | 16,
};

const areaOf = (ring) => ring.reduce((sum, [x, y], i) => sum + ring.at(i - 1)[0] * y - x * ring.at(i - 1)[1], 0) / 2;

const holds = (ring, [x, y]) =>
  ring.reduce((isInside, [ax, ay], i) => {
    const [bx, by] = ring.at(i - 1);
    return isInside !== (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay));
  }, false);

/** Each outline with the holes of which it is the innermost. */
function polygonsOf(rings) {
  const polygons = rings.filter((ring) => areaOf(ring) > 0).map((ring) => [ring]);
  polygons.sort(([a], [b]) => areaOf(a) - areaOf(b));
  for (const hole of rings.filter((ring) => areaOf(ring) < 0))
    polygons.find(([outline]) => areaOf(outline) > -areaOf(hole) && holds(outline, hole[0]))?.push(hole);
  return polygons;
}

/** The floors and flights as triangles of [x, y, z]. Solid objects are left out, which spares Detour some corners. */
function trianglesOf({ floors, connections }) {
  const level = floors.flatMap(({ walkable, elevation }) =>
    polygonsOf(walkable).flatMap((rings) => {
      const points = rings.flat();
      const holes = rings.slice(1).map((_, i) => rings.slice(0, i + 1).flat().length);
      return earcut(points.flat(), holes).map((index) => [...points[index], elevation]);
    }),
  );
  const sloping = connections.flatMap(({ slopes: { vertices = [], polygons = [] } = {} }) =>
    polygons.flatMap((ring) =>
      ring.slice(2).flatMap((last, i) => [ring[0], ring[i + 1], last].map((k) => vertices[k])),
    ),
  );
  return [...level, ...sloping];
}

/** Microseconds for each agent and step. The simulation must have had its first step. */
export function detourOn(simulation, steps) {
  const layout = simulation.layout();
  const { count, positions, origin } = simulation.view;
  const upright = ([x, y, z]) => ({ x: x - origin[0], y: z, z: origin[1] - y });
  const corners = trianglesOf(layout).map(upright);
  const { navMesh } = generateTiledNavMesh(
    corners.flatMap(({ x, y, z }) => [x, y, z]),
    corners.map((_, i) => i),
    { cs: CELL, ch: 0.1, tileSize: 128, walkableRadius: 1, walkableClimb: 4, walkableHeight: 14 },
  );
  const query = new NavMeshQuery(navMesh, { defaultQueryHalfExtents: { x: 3, y: 1, z: 3 } });
  const targets = layout.objects
    .filter(({ services }) => services.length > 0)
    .map(({ at, elevation }) => query.findClosestPoint(upright([...at, elevation])).point);
  const crowd = new Crowd(navMesh, { maxAgents: count, maxAgentRadius: AGENT.radius });
  for (let row = 0; row < count; row++) {
    const [x, y, z] = positions.subarray(3 * row, 3 * row + 3);
    crowd.addAgent({ x, y: z, z: -y }, AGENT).requestMoveTarget(targets[row % targets.length]);
  }
  const milliseconds = timeSteps(() => crowd.update(0.1), steps);
  const walking = crowd.getAgents().filter((agent) => Math.hypot(agent.velocity().x, agent.velocity().z) > 0.2).length;
  for (const part of [crowd, query, navMesh]) part.destroy();
  if (walking < count / 2) throw new Error(`Only ${walking} of Detour's ${count} agents are walking.`);
  return (1000 * milliseconds) / count;
}
