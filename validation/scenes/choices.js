// Which exit and which way people take.
import { atLeast, atMost, between, exactly, noted } from '../findings.js';
import { forEachOf, play, spawnOf } from '../play.js';

const through = ({ departures }, name) => departures.filter(({ exit }) => exit === name).length;

const assigned = {
  name: 'rimea-10',
  title: 'RiMEA 10: assigned exits',
  file: 'rimea-10-assigned.yaml',
  basis: 'rule',
  seeds: 5,
  async run(scenario) {
    const { departures } = await play(scenario);
    const right = departures.filter(({ agent, exit }) => exit === agent.attributes.bound);
    return [exactly('People who left by their own exit', right.length, 24)];
  },
};

const nearAndFar = {
  name: 'rimea-11',
  title: 'RiMEA 11: a near and a far exit',
  file: 'rimea-11-choice.yaml',
  basis: 'tuned',
  seeds: 5,
  async run(scenario) {
    const result = await play(scenario);
    return [
      between('People of 1,000 who take the far one', through(result, 'far'), 50, 499),
      exactly('People stuck', result.present, 0),
    ];
  },
};

const routes = {
  name: 'rimea-14',
  title: 'RiMEA 14: stairs or a detour',
  file: 'rimea-14-routes.yaml',
  basis: 'rule',
  seeds: 5,
  async run(scenario) {
    const findings = await forEachOf([8, 17, 35], async (metres) => {
      const withWall = (more) => (variant) => {
        const { ground } = variant.world.floors;
        [ground.walkable.rect[3], ground.obstacles[0].rect[3]] = [metres + 3, metres];
        more?.(variant.world);
      };
      const free = await play(scenario, { change: withWall() });
      const level = await play(scenario, { change: withWall((world) => (world.stairs = [])) });
      const stairs = await play(scenario, {
        change: withWall(({ floors }) => (floors.ground.obstacles[0].rect[3] += 3)),
      });
      return [
        noted(`Wall ${metres} m: people of 10 who take the stairs`, free.lines.bridge.count),
        noted(`Wall ${metres} m: seconds by stairs alone, and level alone`, [stairs.time, level.time]),
        atMost(
          `Wall ${metres} m: time over that of the quicker way`,
          free.time / Math.min(stairs.time, level.time),
          1.1,
        ),
      ];
    });
    return findings.flat();
  },
};

const closedExit = {
  name: 'iso-9',
  title: 'ISO 9: an exit closes',
  file: 'iso-09-closed-exit.yaml',
  basis: 'rule',
  seeds: 5,
  async run(scenario) {
    const open = await play(scenario, { change: (variant) => (variant.events = []) });
    return [
      exactly('Walkers by the near exit if it stays open', through(open, 'near'), 1),
      exactly('Walkers by the far exit if it closes', through(await play(scenario), 'far'), 1),
    ];
  },
};

const group = {
  name: 'iso-14',
  title: 'ISO 14: a group',
  file: 'iso-14-group.yaml',
  basis: 'rule',
  seeds: 10,
  async run(scenario) {
    const spread = ({ time, departures }) => time - departures[0]?.time;
    const strangers = await play(scenario, { change: ({ crowds }) => delete crowds[0].profile.groupSize });
    return [
      atMost('Seconds from the first to the last', spread(await play(scenario)), 10),
      noted('The same for five strangers', spread(strangers)),
    ];
  },
};

/** With so many runs each way, 15 points are three standard errors of a share, and two of a difference. */
const CHOOSERS = 100;

/** The use of the right-hand exit with its attraction, and without it. */
const attraction = (removeIt) => async (scenario) => {
  const seeds = Array.from({ length: CHOOSERS }, (_, i) => CHOOSERS * scenario.seed + i);
  const [without, withIt] = await forEachOf([removeIt, undefined], async (change) => {
    const runs = await forEachOf(seeds, (seed) => play({ ...scenario, seed }, { change }));
    const chosen = runs.map(({ departures }) => departures.find(({ agent }) => agent.crowd === 'chooser')?.exit);
    return (100 * chosen.filter((exit) => exit === 'right').length) / CHOOSERS;
  });
  return [
    between(`% of ${CHOOSERS} runs by that exit without the cause`, without, 35, 65),
    atLeast('Rise in points with it', withIt - without, 15),
  ];
};

const influence = {
  name: 'iso-15',
  title: 'ISO 15: others take one exit',
  file: 'iso-15-influence.yaml',
  basis: 'rule',
  seeds: 1,
  run: attraction((variant) => (spawnOf(variant, 1).count = 0)),
};

const familiar = {
  name: 'iso-16',
  title: 'ISO 16: one exit is familiar',
  file: 'iso-16-familiar.yaml',
  basis: 'rule',
  seeds: 1,
  run: attraction(({ crowds }) => delete crowds[0].profile.traits.familiarExit),
};

export const CHOICES = [assigned, nearAndFar, routes, closedExit, group, influence, familiar];
