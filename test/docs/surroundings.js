// What the snippets of each page need around them, and what must come of them. Most YAML, whole programs and commands
// run with no entry here. An entry belongs to the snippets whose text it `holds`, and may have:
//   file     the name to save it under           run      how to run it, in place of its language's way
//   within   YAML: makes it a known part         seconds  YAML: for how long to step it
//   given    JS: fixtures that set its globals   after    JS: code to follow it
//   flags    shell: added to the command         prints   what it must print; for YAML, a line for each event
//   check    any further test of the result
import { once } from 'node:events';
import { createCanvas } from '@napi-rs/canvas';
import { createSimulation, restoreSimulation, see } from 'throngway';
import { loadScenario } from 'throngway/node';
import { expect, onTestFinished, vi } from 'vitest';
import WebSocket from 'ws';
import { parse } from 'yaml';
import { fixture } from './desk.js';
import { merged, play, stage } from './languages.js';

/** The shell lines that are not run, each with the reason. */
export const NOT_RUN = [
  { holds: /^npm (start|test)/, because: 'They install and build the project, and one of them runs this test.' },
  { holds: /^npm run (bench|validate)/, because: 'They take many minutes. test/validation runs a subset.' },
  { holds: /^node scripts\/calibrate/, because: 'It takes minutes.' },
  { holds: /^node scripts\/fit-lexicon/, because: 'It needs a file of LVIS, and rewrites the source.' },
];

/** For a run whose results other tests hold. */
const BRIEFLY = '--duration 10';
const ONE_THREAD = '--threads 1';
const STATION = 'examples/train-station';
const atStation = (more) => ({ world: `${STATION}/world.yaml`, ...more });
const LAURA = { name: 'Laura', control: 'guided', profile: 'walkers', socket: { spawn: { at: [2, 5] } } };

/** A white snowman with a black button, a square on a red box, and its twin above. */
function yard() {
  const pen = createCanvas(256, 256).getContext('2d');
  const paint = (color, trace) => {
    pen.fillStyle = color;
    pen.beginPath();
    trace();
    pen.fill();
  };
  paint('green', () => pen.rect(0, 0, 256, 256));
  paint('white', () => pen.arc(80, 160, 50, 0, 7));
  paint('white', () => pen.arc(80, 76, 35, 0, 7));
  paint('black', () => pen.arc(80, 160, 8, 0, 7));
  paint('red', () => pen.rect(160, 180, 80, 40));
  paint('blue', () => pen.rect(185, 150, 30, 30));
  paint('blue', () => pen.rect(185, 30, 30, 30));
  return pen;
}

export const surroundings = {
  'README.md': { snippets: [{ holds: /createSimulation/, prints: /bar buy coffee/ }] },

  'docs/tutorial.md': {
    snippets: [
      { holds: /check hall/, prints: /Toilets is public_toilet_01[^]* 0 warnings/ },
      {
        holds: /run day/,
        prints: /charge +\d/,
        check(_, { folder }) {
          const laura = /^(\d+),Laura/m.exec(folder.read('out/day/agents.csv'))[1];
          const uses = folder.read('out/day/events.csv').matchAll(new RegExp(`^[\\d.]+,${laura},start,([^,]*),`, 'gm'));
          expect([...uses].map(([, object]) => object)).toEqual(['ATM', 'Café', 'SM_Bench_01']);
        },
      },
      {
        holds: /^sound the alarm/m,
        async run({ text }, { terminal }) {
          terminal.type(text);
          await terminal.prints(/accepted: the shoppers[^]*done: sound the alarm/);
        },
      },
      {
        holds: /sweep exits/,
        flags: ONE_THREAD,
        prints: /2: east.open = false .* \+[\d.]+ ± [\d.]+ \*/,
        check: (_, { folder }) => expect(folder.read('out/exits/report.html')).toContain('src="data:image/png;base64'),
      },
      { holds: /addObject/, prints: /charge at new socket/ },
      {
        holds: /--out day.json/,
        async check(_, { folder }) {
          const simulation = await createSimulation(JSON.parse(folder.read('day.json')));
          expect(simulation.describeObject('ATM').services).toEqual(['withdraw cash']);
        },
      },
    ],
  },

  'docs/concepts.md': {
    snippets: [{ holds: /^world:/, prints: /finish withdraw at ATM[^]*finish buy tea at bar/ }],
  },

  'docs/api.md': {
    snippets: [{ holds: /const again/, after: 'console.log(again.time === simulation.time)', prints: /true/ }],
  },

  'docs/crowds.md': {
    snippets: [
      {
        holds: /^returns:/,
        within: (profile) => ({
          ...stage(),
          starts: '08:29:30',
          crowds: [
            {
              name: 'staff',
              profile: { ...profile, extends: 'walkers', traits: { hunger: 1 } },
              socket: { spawn: { at: [[4, 4]] } },
            },
          ],
        }),
        seconds: 60,
        prints: /leave[^]*staff enter/,
      },
    ],
  },

  'docs/direction.md': {
    setUp: (desk) => desk.copy(`${STATION}/postures.txt`, 'postures_file'),
    snippets: [
      {
        holds: /^Rule1:/,
        file: 'station.rules',
        run: ({ text }, desk) => play(atStation({ rules: text, crowds: [LAURA] }), desk, 90),
        prints: /Laura finish buy a ticket at counter/,
      },
      { holds: /^rules:/, within: atStation, seconds: 90, prints: /Laura finish buy a ticket/ },
      {
        holds: /^GROUP /,
        file: 'groups.script',
        run(_, desk) {
          desk.copy(`${STATION}/tour.paths`, 'paths_file');
          return play(atStation({ script: 'groups.script' }), desk);
        },
        check: ({ simulation }) => expect(simulation.summary().spawned).toBe(15),
      },
      {
        holds: /^PATH /,
        file: 'paths_file',
        run: (_, desk) => play(atStation({ script: 'groups.script' }), desk, 200),
        prints: /perform wave[^]*finish buy a hotdog/,
      },
      { holds: /direction\.say/, after: 'while (simulation.time < 90) simulation.step();', prints: /done: .*buys one/ },
      { holds: /translate\(/, given: ['simulation'] },
    ],
  },

  'docs/embedding.md': {
    snippets: [
      {
        holds: /setAnimationLoop/,
        given: ['simulation', 'scene'],
        after: 'console.log(renderer.drawn, throng.agents.size)',
        prints: /^[1-9]\d* [1-9]/,
      },
      {
        holds: /playClips/,
        given: ['simulation', 'scene'],
        after: 'throng.advance(1); console.log(throng.children.map(({ scale }) => scale.x).join())',
        prints: /^[23],[23]$/m,
      },
      {
        holds: /ThrongHelper/,
        given: ['simulation', 'scene'],
        after: 'console.log(overlay.slots.geometry.attributes.position.count)',
        prints: /^[1-9]/,
      },
      {
        holds: /importScene/,
        given: ['simulation', 'scene'],
        after: "console.log(simulation.slots('Bench').length)",
        prints: /^1/,
      },
      {
        holds: /InWorker/,
        given: ['simulation', 'worker'],
        after: 'await simulation.advance(0); console.log(throng.agents.has(ann)); simulation.dispose()',
        prints: /^true/,
      },
      { holds: /addFrame/, given: ['simulation', 'scene'], after: 'console.log(throng.agents.size)', prints: /^[1-9]/ },
    ],
  },

  'docs/games.md': {
    snippets: [
      {
        holds: /finishLink/,
        after: 'setTimeout(() => console.log(simulation.describe(1).position[2]))',
        prints: /climbs 3 m\n3\n/,
      },
      { holds: /^day:/m, check: ({ simulation }) => expect(simulation.clock).toBe((7 * 60 + 59 + 24) * 60) },
    ],
  },

  'docs/emergencies.md': {
    snippets: [
      { holds: /^events:/, seconds: 240, prints: /escape/ },
      { holds: /--seeds/, flags: `${BRIEFLY} ${ONE_THREAD}`, prints: /95th percentile/ },
      {
        holds: /assembly point/,
        within: (profile) => ({
          crowds: [
            {
              name: 'staff',
              profile: { ...profile, extends: 'occupants', traits: { escapeDelay: 0 } },
              socket: { spawn: { at: [9, 14] } },
            },
          ],
          events: [{ at: 1, alarm: true }],
        }),
        check({ simulation }) {
          const staff = [...simulation.view.ids]
            .map((id) => simulation.describe(id))
            .find(({ crowd }) => crowd === 'staff');
          expect(staff.position[0]).toBeGreaterThan(24);
        },
      },
    ],
  },

  'docs/inference.md': {
    setUp: (desk) => desk.copy(fixture('verbnet3'), 'verbnet3'),
    snippets: [
      {
        holds: /% sure/,
        async run({ text }, desk) {
          const printed = await desk.run('throngway check examples/names-only/scenario.yaml');
          expect(printed.replace(/^ {2}/gm, '')).toContain(text);
        },
      },
      // The world that follows uses it.
      { holds: /<name>/, file: 'modules/bench_01.mod', run() {} },
      {
        holds: /^lexicon:/,
        async run({ text }, desk) {
          desk.folder.write('modules/Dry.mod', '<qualitative><prop val="dry"/></qualitative>');
          desk.folder.write('mall.txt', 'bench : seat\ncrate\n');
          await desk.run('throngway lexicon mall.txt --database');
          return play(parse(text), desk);
        },
        check({ simulation }) {
          expect(simulation.describeObject('bench').properties).toEqual(expect.arrayContaining(['long', 'dry']));
          expect(simulation.describeObject('box 7').properties).toContain('dry');
        },
      },
    ],
  },

  'docs/lexicon.md': {
    snippets: [
      // The command that follows reads it.
      { holds: /^# mall.txt/, file: 'mall.txt', run() {} },
      {
        holds: /lexicon mall.txt/,
        check: (_, { folder }) => expect(folder.read('modules/barroom_01.mod')).toContain('barroom.n.01'),
      },
      {
        holds: /"answers"/,
        file: 'mall.answers.json',
        async run(_, desk) {
          desk.folder.write('mall.txt', 'SM_Stand_02');
          return { printed: await desk.run('throngway lexicon mall.txt --json') };
        },
        prints: /"synset": ?"stand.n.04"/,
      },
    ],
  },

  'docs/measuring.md': {
    snippets: [
      {
        holds: /^measures:/,
        async check(_, desk) {
          desk.copy(desk.folder.path('snippet.json'), 'scenario.yaml');
          await desk.run('throngway run scenario.yaml --sqlite --duration 70');
        },
      },
      { holds: /--line/, prints: /door +[1-9]/ },
      { holds: /--measures/, prints: /"before the door"/ },
    ],
  },

  'docs/papers.md': { snippets: [{ holds: /throngway run/, flags: BRIEFLY }] },

  'docs/plans.md': {
    setUp: (desk) => desk.copy(fixture('plans')),
    snippets: [
      { holds: /throngway run/, flags: BRIEFLY },
      {
        holds: /^plan:/,
        check: ({ simulation }) => expect(simulation.describeObject('Chair 2').kind).toMatch(/sofa/),
      },
      { holds: /importPlan/, after: 'console.log(simulation.summary().services.length)', prints: /^[1-9]/ },
    ],
  },

  'docs/protocol.md': {
    snippets: [
      {
        holds: /"hello"/,
        async run({ text }, desk) {
          const server = desk.start(`throngway serve ${STATION}/served.yaml --port 0 --speed 50 --duration "24 h"`);
          const socket = new WebSocket(await server.prints(/ws:\S+(?=\s)/));
          onTestFinished(() => socket.terminate());
          let heard = '';
          socket.on('message', (message) => (heard += message));
          await once(socket, 'open');
          for (const line of text.match(/.+/g)) socket.send(line);
          await vi.waitUntil(() => /"refused"|accepted: .*hotdog/.test(heard), { timeout: 90_000 });
          return { printed: heard };
        },
        prints: /"reply".*"reply".*accepted: .*hotdog/,
      },
    ],
  },

  'docs/scenarios.md': {
    snippets: [
      {
        holds: /^events:/,
        seconds: 610,
        check: ({ simulation }) => expect(simulation.describeObject('crate').solid).toBe(true),
      },
      {
        holds: /\$schema=/,
        run: ({ text }, { folder }) => ({ printed: folder.read(/\$schema=(\S+)/.exec(text)[1]) }),
        prints: /"\$schema"/,
      },
    ],
  },

  'docs/serving.md': {
    snippets: [
      { holds: /throngway serve/, flags: '--speed 25 --duration "24 h"' },
      { holds: /throngway direct/, prints: /accepted: / },
      { holds: /connect\(/, given: ['drawing'], after: 'console.log(type)', prints: /drew \d+[^]*done/ },
    ],
  },

  'docs/shapes.md': {
    setUp(desk) {
      desk.folder.write('yard.png', yard().canvas.toBuffer('image/png'));
      desk.folder.write('world.yaml', {
        walkable: { rect: [0, 0, 9, 9] },
        kinds: { parcel: { look: { box: { shape: 'rectangle', color: 'red', size: [2, 1] } } } },
      });
    },
    snippets: [
      { holds: /throngway see/, prints: /parcel/ },
      {
        holds: /^relations:/m,
        file: 'relations.yaml',
        run: async (_, desk) => ({ printed: await desk.run('throngway see yard.png --relations relations.yaml') }),
        prints: /^(?=.*twin)(?=.*rests on)/s,
      },
      {
        holds: /snowman/,
        check(_, { folder }) {
          const { look } = JSON.parse(folder.read('snippet.json')).world.kinds.snowman;
          const { things } = see(yard().getImageData(0, 0, 256, 256), { looks: { snowman: look } });
          expect(things.map(({ kind }) => kind)).toEqual(['snowman']);
        },
      },
    ],
  },

  'docs/snapshots.md': {
    setUp: ({ folder }) => folder.write('hall.yaml', { ...stage(), duration: 310, crowds: [LAURA] }),
    snippets: [
      {
        holds: /^events:/,
        async run({ text }) {
          const simulation = await createSimulation(await loadScenario(fixture('stage.yaml')));
          const fork = await restoreSimulation(simulation.save(), parse(text));
          fork.step();
          expect(fork.alarm).toBe(true);
        },
      },
      {
        holds: /packSnapshot/,
        given: ['simulation'],
        after: "fork.step(); console.log(fork.describeObject('door').attributes.open)",
        prints: /false/,
      },
    ],
  },

  'docs/studio.md': { setUp: ({ folder }) => folder.write('my-folder/scenario.yaml', stage()) },

  'docs/sweeps.md': {
    // The sweeps get fewer seeds, and the page's own gets the example's hall for a moment only.
    setUp({ folder }) {
      const [hall, sweep] = ['scenario', 'sweep'].map((name) =>
        parse(folder.read(`examples/second-door/${name}.yaml`)),
      );
      folder.write('examples/second-door/sweep.yaml', { ...sweep, seeds: 2 });
      folder.write('scenario.yaml', { ...hall, duration: 0.1 });
    },
    snippets: [
      {
        holds: /^vary:/m,
        check: (_, { folder }) => folder.write('sweep.yaml', { ...parse(folder.read('sweep.yaml')), seeds: 1 }),
      },
      { holds: /sweep examples/, flags: ONE_THREAD, prints: /side door.open = true .* -[\d.]+ ± / },
      { holds: /sweep .* --redis/, flags: ONE_THREAD, prints: /4 variants/ },
      { holds: /runSweep/, given: ['signal'], after: 'console.log(variants.length)', prints: /^4$/m },
    ],
  },

  'docs/temperament.md': {
    setUp: (desk) => desk.folder.write('answers.csv', 'private,public,anxiety\n31,15,12\n21,27,9\n'),
  },

  'docs/validation.md': { snippets: [{ holds: /throngway run/, flags: BRIEFLY }] },

  'docs/worlds.md': {
    snippets: [
      {
        holds: /^buy coffee:/,
        within: (services) => ({
          objects: [{ name: 'cart', at: [3, 3], attributes: { price: 3, cups: 9 }, services }],
        }),
        seconds: 120,
        prints: /finish buy coffee at cart/,
      },
      {
        holds: /^coffee:/,
        within: (services) => ({
          ...merged(stage(), { world: { objects: [{ name: 'cart', at: [3, 3], services }] } }),
          crowds: [
            ...stage().crowds,
            { name: 'staff', profile: { traits: { job: 'barista' } }, socket: { spawn: { at: [[4, 4]] } } },
          ],
        }),
        seconds: 120,
        prints: /finish coffee at cart/,
      },
    ],
  },
};
