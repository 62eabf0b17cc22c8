// How long buildings take to empty, and where the jams are.
import { atLeast, atMost, between, bodiesApart, exactly, falling, fitted, noted, rising } from '../findings.js';
import { forEachOf, play, spawnOf } from '../play.js';
import { Overlap } from '../probes.js';

/** A crowd is jammed below half of the free speed, in m/s. */
const JAMMED = 1.34 / 2;

const storeys = {
  name: 'rimea-8',
  title: 'RiMEA 8: three storeys',
  file: 'rimea-08-storeys.yaml',
  seeds: 5,
  async run(scenario) {
    const timesFor = (values, set) =>
      forEachOf(values, async (value) => (await play(scenario, { change: (variant) => set(variant, value) })).time);
    const setSpeed = ({ crowds }, speed) => (crowds[0].profile.traits.speed = speed);
    const setCount = (variant, count) => spawnOf(variant).forEach((floor) => (floor.count = count));
    const setWidth = ({ world }, width) => world.stairs.forEach((flight) => (flight.width = width));
    return [
      falling('Seconds at 0.7, 1, 1.3 and 1.6 m/s', await timesFor([0.7, 1, 1.3, 1.6], setSpeed)),
      rising('Seconds with 20, 40 and 80 people a floor', await timesFor([20, 40, 80], setCount)),
      falling('Seconds with stairs 1, 1.5 and 2 m wide', await timesFor([1, 1.5, 2], setWidth)),
    ];
  },
};

const exits = {
  name: 'rimea-9',
  title: 'RiMEA 9: four exits, then two',
  file: 'rimea-09-exits.yaml',
  seeds: 3,
  async run(scenario) {
    const change = ({ world }) => (world.objects = world.objects.filter(({ name }) => name.startsWith('south')));
    const [four, two] = [await play(scenario), await play(scenario, { change })];
    return [
      noted('Seconds with four and with two', [four.time, two.time]),
      between('Their ratio', two.time / four.time, 1.5, 2.5),
    ];
  },
};

const bottlenecks = {
  name: 'rimea-12',
  title: 'RiMEA 12: two bottlenecks',
  file: 'rimea-12-bottlenecks.yaml',
  seeds: 5,
  async run(scenario) {
    const { areas, present } = await play(scenario);
    const [passage, exit] = [areas['before the passage'], areas['before the exit']];
    return [
      atMost('Speed before the passage, m/s', passage.speed, JAMMED),
      atLeast('Speed before the exit, m/s', exit.speed, JAMMED),
      noted('People/m² before each', [passage.density, exit.density]),
      exactly('People stuck', present, 0),
    ];
  },
};

const stairJam = {
  name: 'rimea-13',
  title: 'RiMEA 13: a jam at a stair',
  file: 'rimea-13-stair-jam.yaml',
  seeds: 5,
  async run(scenario) {
    const overlap = new Overlap();
    const { areas, present } = await play(scenario, { probes: [overlap] });
    const { speed, density } = areas['foot of the stair'];
    return [
      atMost('Speed before the stair, m/s', speed, JAMMED),
      noted('People/m² there', density),
      exactly('People stuck', present, 0),
      bodiesApart(overlap),
    ];
  },
};

const wideCorner = {
  name: 'rimea-15',
  basis: 'tuned',
  title: 'RiMEA 15: a crowd at a corner',
  file: 'rimea-15-corner.yaml',
  seeds: 5,
  async run(scenario) {
    const { areas } = await play(scenario);
    const times = [areas.short, areas.bent, areas.long].map(({ timeToEmpty }) => timeToEmpty ?? NaN);
    return [rising('Seconds: short, bent and long', times)];
  },
};

const counterflow = {
  name: 'imo-8',
  title: 'IMO 8: counterflow',
  file: 'imo-08-counterflow.yaml',
  seeds: 5,
  async run(scenario) {
    const overlap = new Overlap();
    const runs = await forEachOf([0, 10, 50, 100], (count) =>
      play(scenario, { change: (variant) => (spawnOf(variant, 1).count = count), probes: [overlap] }),
    );
    const times = runs.map(({ departures }) => departures.filter(({ exit }) => exit === 'east')[99]?.time ?? NaN);
    const stuck = runs.reduce((sum, { present }) => sum + present, 0);
    return [
      rising('Seconds for 100 against 0, 10, 50 and 100', times),
      fitted(exactly('People stuck', stuck, 0)),
      bodiesApart(overlap),
    ];
  },
};

export const BUILDINGS = [storeys, exits, bottlenecks, stairJam, wideCorner, counterflow];
