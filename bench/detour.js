// The two ports of Detour's crowd, on one flat navigation mesh that the agents cannot reach the edge of.
import { DEFAULT_QUERY_FILTER } from 'navcat';
import { crowd as navcatCrowd, generateSoloNavMesh as navcatMesh } from 'navcat/blocks';
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh as recastMesh } from 'recast-navigation/generators';
import { FIELD, timeSteps } from './field.js';

await init();

/** At the field's own 5 m range these are slower still, and collide more. */
const AGENT = {
  radius: FIELD.radius,
  height: 1.8,
  maxSpeed: FIELD.speed,
  maxAcceleration: 8,
  collisionQueryRange: 1.5,
  separationWeight: 0,
  updateFlags: navcatCrowd.CrowdUpdateFlags.OBSTACLE_AVOIDANCE,
};

function groundFor(agents) {
  const [low, high] = [-30, Math.sqrt(agents.length) + 30];
  return { positions: [low, 0, low, low, 0, high, high, 0, high, high, 0, low], indices: [0, 1, 2, 0, 2, 3] };
}

export function recast(agents, steps) {
  const { positions, indices } = groundFor(agents);
  const { navMesh } = recastMesh(positions, indices, { cs: 1, ch: 0.2, maxEdgeLen: 0 });
  const crowd = new Crowd(navMesh, { maxAgents: agents.length, maxAgentRadius: FIELD.radius });
  for (const [x, z, vx, vz] of agents)
    crowd.addAgent({ x, y: 0, z }, AGENT).requestMoveVelocity({ x: vx, y: 0, z: vz });
  const milliseconds = timeSteps(() => crowd.update(FIELD.seconds), steps);
  crowd.destroy();
  navMesh.destroy();
  return milliseconds;
}

export function navcat(agents, steps) {
  const { navMesh } = navcatMesh(groundFor(agents), {
    cellSize: 1,
    cellHeight: 0.2,
    walkableRadiusVoxels: 0,
    walkableRadiusWorld: 0,
    walkableClimbVoxels: 2,
    walkableClimbWorld: 0.4,
    walkableHeightVoxels: 9,
    walkableHeightWorld: 1.8,
    walkableSlopeAngleDegrees: 45,
    borderSize: 0,
    minRegionArea: 8,
    mergeRegionArea: 20,
    maxSimplificationError: 1.3,
    maxEdgeLength: 0,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 6,
    detailSampleMaxError: 1,
  });
  const crowd = navcatCrowd.create(FIELD.radius);
  for (const [x, z, vx, vz] of agents) {
    const id = navcatCrowd.addAgent(crowd, navMesh, [x, 0, z], { ...AGENT, queryFilter: DEFAULT_QUERY_FILTER });
    navcatCrowd.requestMoveVelocity(crowd, id, [vx, 0, vz]);
  }
  return timeSteps(() => navcatCrowd.update(crowd, navMesh, FIELD.seconds), steps);
}
