// An evolution strategy on the logarithms of the parameters, with a step size for each. It copes with noisy costs.
import { randomFrom } from './arena.js';

const [OFFSPRING, PARENTS] = [16, 5];

/** Yields the parameters after each generation. `cost` takes parameters and a seed, one seed a generation. */
export async function* search(start, limits, cost, spread) {
  const names = Object.keys(start);
  const { normal } = randomFrom(1);
  const confine = (name, value) => Math.min(Math.max(value, limits[name][0]), limits[name][1]);
  const parametersAt = (point) =>
    Object.fromEntries(names.map((name, i) => [name, Number(Math.exp(point[i]).toPrecision(3))]));
  const weights = Array.from({ length: PARENTS }, (_, rank) => Math.log((PARENTS + 0.5) / (rank + 1)));
  const blend = (values) =>
    weights.reduce((sum, weight, rank) => sum + weight * values[rank], 0) / weights.reduce((a, b) => a + b);
  let centre = names.map((name) => Math.log(start[name]));
  let spreads = names.map((name) => spread * Math.log(limits[name][1] / limits[name][0]));

  for (let seed = 100; ; seed++) {
    const tried = [];
    while (tried.length < OFFSPRING) {
      const offsets = spreads.map((size) => size * normal());
      for (const sign of [1, -1]) {
        const point = names.map((name, i) => Math.log(confine(name, Math.exp(centre[i] + sign * offsets[i]))));
        tried.push({ point, cost: await cost(parametersAt(point), seed) });
      }
    }
    tried.sort((a, b) => a.cost - b.cost);
    spreads = spreads.map((size, i) =>
      Math.sqrt(0.8 * size ** 2 + 0.2 * blend(tried.map(({ point }) => (point[i] - centre[i]) ** 2))),
    );
    centre = centre.map((_, i) => blend(tried.map(({ point }) => point[i])));
    yield { parameters: parametersAt(centre), cost: tried[OFFSPRING / 2].cost };
  }
}
