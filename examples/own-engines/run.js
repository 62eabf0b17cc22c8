// Replaces both engines: a mind that patrols three posts and then leaves, and motion that avoids nothing.
// After `npm run build`: node examples/own-engines/run.js
import { createSimulation } from 'throngway';

const POSTS = [
  [18, 2],
  [18, 8],
  [2, 8],
];

const patrol = {
  think(agent) {
    if (agent.busy) return;
    agent.memory.visited ??= 0;
    const post = POSTS[agent.memory.visited++];
    if (post) agent.walkTo(post);
    else agent.use('exit');
  },
};

const ghostly = {
  step({ position, velocity, preferred }, count, walls, seconds) {
    velocity.set(preferred.subarray(0, 2 * count));
    for (let body = 0; body < count; body++) {
      position[3 * body] += velocity[2 * body] * seconds;
      position[3 * body + 1] += velocity[2 * body + 1] * seconds;
    }
  },
};

const scenario = {
  world: {
    walkable: { rect: [0, 0, 20, 10] },
    obstacles: [{ circle: [10, 5, 2] }],
    objects: [{ name: 'gate', kind: 'exit', shape: { rect: [0, 0, 1, 2] } }],
  },
  crowds: [
    { name: 'guards', control: 'patrol', profile: {}, socket: { spawn: { at: [[2, 2]] } } },
    { name: 'walkers', profile: 'walkers', socket: { spawn: { at: [[18, 9]] } } },
  ],
};

const simulation = await createSimulation(scenario, { agentEngines: { patrol }, motionEngine: ghostly });
simulation.on('leave', ({ agent, time }) => console.log(`${simulation.describe(agent).crowd}: left after ${time} s`));
while (!simulation.finished) simulation.step();
