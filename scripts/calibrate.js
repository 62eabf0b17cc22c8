// Holds the walking model against experiments with people and, with --generations, first fits its parameters.
//   node scripts/calibrate.js --seeds 10               prints each result beside its allowed range
//   node scripts/calibrate.js --generations 15         searches first, at about 20 s a generation
//   node scripts/calibrate.js --gait '{"timeGap": 1}'  tries a change
// The parameters that it prints go into src/engine/avoidance/gait.ts. Its second table has sizes that the search does
// not see. The present set is not a search's result alone. `timeGap` and `swerve` are raised for wider margins at doors
// of 0.5 to 0.9 m, and `crowdOnset` and `crowdSlowing` are set for the densest crowds of the validation. `timeGap`,
// `sideRelief`, `insistence`, `urging`, `inertia`, `sidestep` and `shuffle` are tuned, with the lanes at bends, on two
// of the replayed runs in docs/validation.md.
import { parseArgs } from 'node:util';

const { values: options } = parseArgs({
  options: {
    generations: { type: 'string', default: '0' },
    seeds: { type: 'string', default: '5' },
    spread: { type: 'string', default: '0.08' },
    gait: { type: 'string', default: '{}' },
  },
});

await import('./build-wasm.js');
const { CALIBRATED } = await import('./calibration/arena.js');
const { search } = await import('./calibration/search.js');
const { FITTED, HELD_OUT } = await import('./calibration/trials.js');

/** What the search may choose from. */
const LIMITS = {
  timeGap: [0.5, 1.3],
  standOff: [0.1, 1],
  sideRelief: [0.1, 4],
  coneRelief: [0.02, 2],
  creep: [0.05, 0.15],
  insistence: [0.15, 0.7],
  recoil: [4, 10],
  crowdRange: [1.4, 4],
  crowdOnset: [0.03, 1],
  crowdSlowing: [0.04, 0.5],
  urging: [0.05, 0.8],
  clearance: [0.9, 2],
  overtaking: [0.3, 3],
  berth: [0.8, 1.8],
  sidestep: [0.6, 3],
  keepRight: [0.02, 0.4],
  shuffle: [0.1, 0.5],
  swerve: [0.15, 0.8],
  inertia: [0.3, 0.75],
  comfort: [0.4, 1.3],
  givingWay: [1.5, 4],
  holdingGround: [0.2, 2],
  wallComfort: [0.5, 3],
  wallShyness: [0.5, 6],
};

async function findings(trials, gait, seed) {
  const found = [];
  for (const trial of trials) found.push(...(await trial({ gait, seed })));
  return found;
}

/** 1 at the ends of the range, and 0 in its middle or, for a range from 0, at 0. */
const strain = ({ value, low, high }) => (low === 0 ? value / high : Math.abs(2 * value - low - high) / (high - low));

/** Slight well inside a range, steep near its ends, and then flat enough that one jam does not drown the rest. */
const penalty = (finding) => Math.log1p(2 * strain(finding) ** 4);

const cost = async (gait, seed) => (await findings(FITTED, gait, seed)).reduce((sum, found) => sum + penalty(found), 0);

async function fit(gait, generations) {
  const steps = search(gait, LIMITS, cost, Number(options.spread));
  for (let generation = 1; generation <= generations; generation++) {
    const { value } = await steps.next();
    gait = value.parameters;
    console.log(`${generation}: median cost ${value.cost.toFixed(2)}, ${JSON.stringify(gait)}`);
  }
  return gait;
}

async function report(title, trials, gait) {
  const runs = [];
  for (let seed = 1; seed <= Number(options.seeds); seed++) runs.push(await findings(trials, gait, seed));
  console.log(`\n${title}: lowest and highest of ${runs.length} seeds, and the range allowed`);
  runs[0].forEach(({ name, low, high }, i) => {
    const values = runs.map((run) => run[i].value);
    const misses = runs.filter((run) => !(strain(run[i]) <= 1)).length;
    const figures = [Math.min(...values), Math.max(...values), low, high].map((value) => value.toFixed(2).padStart(8));
    console.log(`${name.padEnd(52)}${figures.join('')}${misses ? `  missed ${misses}` : ''}`);
  });
}

const gait = await fit({ ...CALIBRATED, ...JSON.parse(options.gait) }, Number(options.generations));
if (Number(options.seeds) > 0) {
  await report('Fitted', FITTED, gait);
  await report('Held out', HELD_OUT, gait);
}
