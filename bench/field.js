// The field scene: one agent a square metre, each with a random fixed heading, and no walls.
export const FIELD = { radius: 0.25, speed: 1.34, range: 5, neighbours: 10, horizon: 2, seconds: 0.1, warmUp: 20 };

/** Rows of x, y and the preferred velocity. Every contender gets the same ones. */
export function fieldAgents(count) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => {
    const [x, y] = [i % side, Math.floor(i / side)].map((metres) => metres + 0.4 * random() - 0.2);
    const heading = 2 * Math.PI * random();
    return [x, y, FIELD.speed * Math.cos(heading), FIELD.speed * Math.sin(heading)];
  });
}

/** Milliseconds of processor time, which leaves out the time that the machine gives to other programs. */
export function processorClock() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export const wallClock = () => performance.now();

/** Milliseconds a step, once the crowd is under way. */
export function timeSteps(step, steps, clock = processorClock) {
  for (let i = 0; i < FIELD.warmUp; i++) step();
  const began = clock();
  for (let i = 0; i < steps; i++) step();
  return (clock() - began) / steps;
}
