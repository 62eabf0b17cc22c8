// Finds the weights that make some examples likeliest, under a normal prior about 0. It is deterministic.

const STEPS = 600;

/**
 * An example is `{share, rows, slopes}`. Each row is a set of features with their values, and `slopes` turns the rows'
 * scores into the slope of the example's loss at each. `spread` is the prior's standard deviation. The method is Adam.
 */
export function fitWeights(examples, spread) {
  const places = new Map();
  const placeOf = (feature) => places.get(feature) ?? places.set(feature, places.size).get(feature);
  const sparse = examples.map(({ rows }) =>
    rows.map((row) => Object.entries(row).flatMap(([feature, value]) => (value ? [[placeOf(feature), +value]] : []))),
  );
  const [weights, mean, square] = Array.from({ length: 3 }, () => new Float64Array(places.size));
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight) => weight / spread ** 2);
    examples.forEach(({ share, slopes }, i) => {
      const scores = sparse[i].map((row) => row.reduce((sum, term) => sum + weights[term[0]] * term[1], 0));
      slopes(scores).forEach((slope, r) => {
        for (const term of sparse[i][r]) gradient[term[0]] += share * slope * term[1];
      });
    });
    const rate = 0.3 * (1 - step / (STEPS + 1));
    gradient.forEach((slope, f) => {
      mean[f] += 0.1 * (slope - mean[f]);
      square[f] += Math.max(0.02, 1 / step) * (slope ** 2 - square[f]);
      weights[f] -= (rate * mean[f]) / (Math.sqrt(square[f]) + 1e-9);
    });
  }
  const features = [...places.keys()].sort();
  return Object.fromEntries(features.map((feature) => [feature, Number(weights[places.get(feature)].toFixed(2))]));
}

export function softmax(scores) {
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((a, b) => a + b);
  return odds.map((each) => each / total);
}
