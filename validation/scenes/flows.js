// Crowds beside experiments with people.
import { corridorSpeed, flowRange, JULICH_TWO_WAY, SINGLE_FILE } from '../experiments.js';
import { atLeast, between, bodiesApart, exactly, fitted, noted } from '../findings.js';
import { forEachOf, play, spawnOf } from '../play.js';
import { Lanes, Overlap } from '../probes.js';

/** What may part us from experiments: a share of a flow, and m/s. */
const FLOW_TOLERANCE = 0.15;
const SPEED_TOLERANCE = 0.2;

const flowAgainst = (what, flow, low, high) =>
  between(what, flow, (1 - FLOW_TOLERANCE) * low, (1 + FLOW_TOLERANCE) * high);

function speedAgainstCorridors(label, { density, speed }) {
  const excess = (speed ?? NaN) - corridorSpeed(density);
  const finding = between(`${label}: m/s above experiments`, excess, -SPEED_TOLERANCE, SPEED_TOLERANCE);
  return { ...finding, points: [{ density, speed }] };
}

/** With `exitAt`, the y at which people vanish. */
async function flowThrough(scenario, { width, exitAt, probes }) {
  const change = (variant) => {
    const [half, count] = [width / 2, Math.round(80 * Math.max(width, 1))];
    variant.world.obstacles = [-4.5, half].map((x) => ({ rect: [x, -1, 4.5 - half, 1] }));
    if (exitAt !== undefined) variant.world.objects[0].shape = { rect: [-half, -1, width, exitAt + 1] };
    variant.measures.lines.opening = [-half, half].map((x) => [x, -0.5]);
    Object.assign(spawnOf(variant), { count, area: { rect: [-4.5, 1, 9, count / 3 / 9] } });
  };
  const { lines, present } = await play(scenario, { change, probes });
  return present === 0 ? lines.opening.steadyFlow : NaN;
}

const openings = {
  name: 'openings',
  title: 'Openings',
  file: 'opening.yaml',
  seeds: 5,
  async run(scenario) {
    const probes = [new Overlap()];
    const flows = await forEachOf([0.5, 0.6, 0.8, 1, 1.2, 1.6, 2, 2.4, 3.5, 5], async (width) => {
      const flow = await flowThrough(scenario, { width, probes });
      const finding = flowAgainst(`${width} m: people/s`, flow, ...flowRange(width));
      return fitted({ ...finding, points: [{ width, flow }] }, [0.5, 0.8, 1.2, 2.4].includes(width));
    });
    return [...flows, bodiesApart(probes[0])];
  },
};

const exits = {
  name: 'exits',
  basis: 'rule',
  title: 'Openings with the exit inside, whose flow is set to these figures',
  file: 'opening.yaml',
  seeds: 5,
  run: (scenario) =>
    forEachOf([0.8, 1.2, 2.4], async (width) =>
      flowAgainst(`${width} m: people/s`, await flowThrough(scenario, { width, exitAt: -0.7 }), ...flowRange(width)),
    ),
};

/** The usual types, and those that lie farthest from the default. */
const TEMPERS = {
  Private: { temperament: 'private' },
  Public: { temperament: 'public' },
  Anxious: { temperament: 'anxious' },
  'Class HHL': { temperament: 'HHL' },
  'Class LLH': { temperament: 'LLH' },
};

const tempered = (scenario, traits) => ({
  ...scenario,
  crowds: scenario.crowds.map((crowd) => ({ ...crowd, profile: { extends: 'walkers', traits } })),
});

const temperedOpenings = {
  name: 'tempered-openings',
  basis: 'tuned',
  title: 'Openings, with temperaments',
  file: 'opening.yaml',
  seeds: 3,
  async run(scenario) {
    const findings = await forEachOf(Object.entries(TEMPERS), ([who, traits]) =>
      forEachOf([0.5, 0.8, 1.2, 2.4], async (width) => {
        const flow = await flowThrough(tempered(scenario, traits), { width });
        return flowAgainst(`${who}, ${width} m: people/s`, flow, ...flowRange(width));
      }),
    );
    return findings.flat();
  },
};

const FEEDS = [
  { rate: 1.25, outlet: 1.8, isFitted: true },
  { rate: 1.8, outlet: 1.8, isFitted: false },
  { rate: 2.47, outlet: 1.8, isFitted: true },
  { rate: 2.8, outlet: 1.8, isFitted: false },
  { rate: 2.8, outlet: 1.2, isFitted: true },
  { rate: 2.5, outlet: 0.95, isFitted: false },
  { rate: 2.8, outlet: 0.7, isFitted: true },
];

function speedWhenFed(scenario, { rate, outlet }, probes) {
  const change = (variant) => {
    const cheek = (1.8 - outlet) / 2;
    variant.world.obstacles = cheek > 0 ? [0, 1.8 - cheek].map((y) => ({ rect: [24, y, 0.5, cheek] })) : [];
    spawnOf(variant).rate = rate;
  };
  return play(scenario, { change, probes }).then(({ areas }) => areas.middle);
}

const corridor = {
  name: 'corridor',
  title: 'One-way corridor',
  file: 'corridor.yaml',
  seeds: 5,
  async run(scenario) {
    const overlap = new Overlap();
    const speeds = await forEachOf(FEEDS, async ({ rate, outlet, isFitted }) => {
      const middle = await speedWhenFed(scenario, { rate, outlet }, [overlap]);
      return fitted(speedAgainstCorridors(`Fed ${rate}/s, outlet ${outlet} m`, middle), isFitted);
    });
    return [...speeds, bodiesApart(overlap)];
  },
};

const temperedCorridor = {
  name: 'tempered-corridor',
  basis: 'tuned',
  title: 'One-way corridor, with temperaments',
  file: 'corridor.yaml',
  seeds: 3,
  async run(scenario) {
    const findings = await forEachOf(Object.entries(TEMPERS), ([who, traits]) =>
      forEachOf([FEEDS[0], FEEDS[4]], async (feed) =>
        speedAgainstCorridors(`${who}, fed ${feed.rate}/s`, await speedWhenFed(tempered(scenario, traits), feed)),
      ),
    );
    return findings.flat();
  },
};

const twoWay = {
  name: 'two-way',
  title: 'Two-way corridor',
  file: 'two-way.yaml',
  seeds: 5,
  async run(scenario) {
    const [overlap, lanes] = [new Overlap(), new Lanes({ left: 10, right: 24, from: 30, until: 95 })];
    const { areas, lines, present } = await play(scenario, { probes: [overlap, lanes] });
    const { speed, flow } = JULICH_TWO_WAY;
    const points = lanes.last.map(({ x, y, agent }) => ({ x, y, crowd: agent.crowd }));
    return [
      fitted(between('Speed, m/s', areas.middle.speed, speed - SPEED_TOLERANCE, speed + SPEED_TOLERANCE)),
      noted('People/m²', areas.middle.density),
      fitted(flowAgainst('People/s, both ways', lines.middle.steadyFlow, flow, flow)),
      { ...atLeast('Lanes: % of pairs in line that walk one way', 100 * lanes.order, 75), points },
      fitted(exactly('People stuck', present, 0)),
      bodiesApart(overlap),
    ];
  },
};

const setDensity = {
  name: 'rimea-4',
  title: 'RiMEA 4: set densities',
  file: 'rimea-04-density.yaml',
  seeds: 3,
  async run(scenario) {
    const overlap = new Overlap();
    const speeds = await forEachOf([0.5, 1, 1.5, 2, 3, 4, 5, 6], async (density) => {
      const change = (variant) => (spawnOf(variant).count = 480 * density);
      const { areas } = await play(scenario, { change, probes: [overlap] });
      // The fit has rings packed over this whole range, so no density here is a prediction.
      return fitted(speedAgainstCorridors(`${density}/m²`, areas.middle));
    });
    return [...speeds, bodiesApart(overlap)];
  },
};

const RING_METRES = 40;

/** Evenly round the ring, since people placed at random leave gaps too small to use at the highest densities. */
function lineUp(scenario, perQuarter) {
  const radius = RING_METRES / (2 * Math.PI);
  scenario.crowds[0].socket.spawn = spawnOf(scenario).map(({ attributes }, quarter) => {
    const angles = Array.from({ length: perQuarter }, (_, i) => ((quarter + (i + 0.5) / perQuarter) * Math.PI) / 2);
    return { attributes, at: angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]) };
  });
}

const singleFile = {
  name: 'rimea-16',
  title: 'RiMEA 16: single file',
  file: 'rimea-16-single-file.yaml',
  seeds: 5,
  run: (scenario) =>
    forEachOf(SINGLE_FILE, async ({ density, low, high }) => {
      const count = Math.round((RING_METRES * density) / 4);
      const change = (variant) => lineUp(variant, count);
      const { areas, present } = await play(scenario, { change });
      const speed = present === 4 * count ? areas.ring.speed : NaN;
      const points = [{ density: (areas.ring.density * areas.ring.size) / RING_METRES, speed }];
      return fitted({ ...between(`${density}/m: m/s`, speed, low, high), points }, [0.9, 1.1, 1.5].includes(density));
    }),
};

export const FLOWS = [openings, exits, corridor, twoWay, temperedOpenings, temperedCorridor, setDensity, singleFile];
