// People walk when, where and as fast as they are told to.
import { STAIR_SPEEDS } from '../experiments.js';
import { atMost, between, exactly } from '../findings.js';
import { play } from '../play.js';
import { apart, crossingsOf, Tracks } from '../probes.js';

const secondsBetween = (from, to) => (to.first ?? NaN) - (from.first ?? NaN);

const corridor = {
  name: 'rimea-1',
  title: 'RiMEA 1: one walker',
  file: 'rimea-01-corridor.yaml',
  basis: 'rule',
  seeds: 1,
  async run(scenario) {
    const { lines } = await play(scenario);
    return [between('Seconds for 40 m', secondsBetween(lines.start, lines.finish), 26, 34)];
  },
};

const stair = (test, way) => ({
  name: `rimea-${test}`,
  title: `RiMEA ${test}: ${way} a stair`,
  file: `rimea-0${test}-${way}stairs.yaml`,
  basis: 'rule',
  seeds: 1,
  async run(scenario) {
    const { lines } = await play(scenario);
    const [seconds, due] = [Math.abs(secondsBetween(lines.foot, lines.head)), 10 / STAIR_SPEEDS[way]];
    return [between(`Seconds for 10 m at ${STAIR_SPEEDS[way]} m/s`, seconds, 0.95 * due, 1.05 * due)];
  },
});

const delays = {
  name: 'rimea-5',
  title: 'RiMEA 5: start delays',
  file: 'rimea-05-delays.yaml',
  basis: 'rule',
  seeds: 5,
  async run(scenario) {
    const tracks = new Tracks();
    const { departures } = await play(scenario, { probes: [tracks] });
    const lags = [...tracks].map(
      ([{ attributes }, track]) => track.find((point) => apart(point, track[0]) > 1)?.time - attributes.delay,
    );
    return [
      between('Seconds from the delay to being 1 m away: least', Math.min(...lags), 0, 3),
      between('Seconds from the delay to being 1 m away: most', Math.max(...lags), 0, 3),
      exactly('People who left', departures.length, 10),
    ];
  },
};

const corner = {
  name: 'rimea-6',
  title: 'RiMEA 6: a corner',
  file: 'rimea-06-corner.yaml',
  basis: 'rule',
  seeds: 5,
  async run(scenario) {
    const tracks = new Tracks();
    const { departures } = await play(scenario, { probes: [tracks] });
    const crossings = [...tracks.values()].reduce((sum, track) => sum + crossingsOf(track, scenario.world.walkable), 0);
    return [exactly('Steps through a wall', crossings, 0), exactly('People who left', departures.length, 20)];
  },
};

const ages = {
  name: 'rimea-7',
  title: 'RiMEA 7: speeds by age',
  file: 'rimea-07-ages.yaml',
  basis: 'rule',
  seeds: 5,
  async run(scenario) {
    const tracks = new Tracks();
    const { departures } = await play(scenario, { probes: [tracks] });
    const errors = [...tracks].map(([{ attributes }, track]) => {
      const [from, to] = [10, 30].map((mark) => track.find(({ x }) => x > mark));
      return to ? Math.abs(apart(from, to) / (to.time - from.time) / attributes.speed - 1) : NaN;
    });
    return [
      atMost("Worst error of anyone's speed over 20 m, %", 100 * Math.max(...errors), 5),
      exactly('People who left', departures.length, 50),
    ];
  },
};

export const WALKING = [corridor, stair(2, 'up'), stair(3, 'down'), delays, corner, ages];
