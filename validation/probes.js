// Measures that a scenario's own `measures` do not offer. Each sees all the people after every step.

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** How far any two bodies on one level have been into each other, in metres. */
export class Overlap {
  deepest = 0;

  see(people) {
    const bodies = people.map(({ x, y, z, agent }) => ({ x, y, z, radius: agent.attributes.radius }));
    const widest = Math.max(...bodies.map(({ radius }) => radius));
    bodies.sort((a, b) => a.x - b.x);
    bodies.forEach((a, i) => {
      for (let j = i + 1; j < bodies.length && bodies[j].x - a.x < 2 * widest; j++) {
        const b = bodies[j];
        if (Math.abs(a.z - b.z) < 1) this.deepest = Math.max(this.deepest, a.radius + b.radius - apart(a, b));
      }
    });
  }
}

/** Everyone's positions over time, by agent. */
export class Tracks extends Map {
  see(people, time) {
    for (const { agent, x, y } of people) {
      if (!this.has(agent)) this.set(agent, []);
      this.get(agent).push({ time, x, y });
    }
  }
}

/**
 * Lanes in a corridor along x. Of the pairs in line, within 0.3 m sideways and 4 m lengthways, `order` is the share
 * that are of one crowd: a half in a random mixture, and 1 in perfect lanes.
 */
export class Lanes {
  #pairs = 0;
  #alike = 0;
  /** The people at the end of the period. */
  last = [];

  constructor({ left, right, from, until }) {
    Object.assign(this, { left, right, from, until });
  }

  see(people, time) {
    if (time < this.from || time > this.until) return;
    this.last = people;
    const inside = people.filter(({ x }) => x > this.left && x < this.right);
    inside.forEach((a, i) => {
      const inLine = inside.slice(0, i).filter((b) => Math.abs(a.y - b.y) < 0.3 && Math.abs(a.x - b.x) < 4);
      this.#pairs += inLine.length;
      this.#alike += inLine.filter((b) => b.agent.crowd === a.agent.crowd).length;
    });
  }

  get order() {
    return this.#alike / this.#pairs;
  }
}

const isLeftOf = (a, b, p) => (b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x);
const intersect = (p, q, a, b) => isLeftOf(a, b, p) !== isLeftOf(a, b, q) && isLeftOf(p, q, a) !== isLeftOf(p, q, b);

/** How many steps of a track cross an outline of `[x, y]` points. */
export function crossingsOf(track, outline) {
  const corners = outline.map(([x, y]) => ({ x, y }));
  const crosses = (p, q) => corners.some((corner, i) => intersect(p, q, corners.at(i - 1), corner));
  return track.filter((point, i) => i > 0 && crosses(track[i - 1], point)).length;
}
