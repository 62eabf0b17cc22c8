// What the snippets of each page need around them, and what must come of them. Most YAML, whole programs and commands
// run with no entry here. An entry belongs to the snippets whose text it `holds`, and may have:
//   file     the name to save it under           run      how to run it, in place of its language's way
//   seconds  YAML: for how long to step it       check    any further test of the result
//   given    JS: fixtures that set its globals   after    JS: code to follow it
//   flags    shell: added to the command         prints   what it must print; for YAML, a line for each event
import { once } from 'node:events';
import { createCanvas } from '@napi-rs/canvas';
import { see } from 'throngway';
import { expect, onTestFinished, vi } from 'vitest';
import WebSocket from 'ws';
import { parse } from 'yaml';
import { openPage } from '../embed/page.js';
import { fixture } from './desk.js';
import { play, stage } from './languages.js';

/** The shell lines that are not run, each with the reason. */
export const NOT_RUN = [
  { holds: /^npm (start|test|install|pkg)/, because: 'They set a project up, and one of them runs this test.' },
];

/** For a run whose results other tests hold. */
const BRIEFLY = '--duration 10';
const ONE_THREAD = '--threads 1';
const STATION = 'examples/train-station';
const LAURA = { name: 'Laura', control: 'guided', profile: 'walkers', socket: { spawn: { at: [2, 5] } } };

/** For a file that a later snippet of the page reads. */
const onlySaved = () => {};

/** A white snowman with a black button. */
function yard() {
  const pen = createCanvas(160, 256).getContext('2d');
  for (const [color, y, radius] of [
    ['green', 128, 256],
    ['white', 160, 50],
    ['white', 76, 35],
    ['black', 160, 8],
  ]) {
    pen.fillStyle = color;
    pen.beginPath();
    pen.arc(80, y, radius, 0, 7);
    pen.fill();
  }
  return pen;
}

export const surroundings = {
  'README.md': {
    snippets: [
      { holds: /^duration:/, run: onlySaved },
      { holds: /run cafe/, flags: '--duration 90 --fps 0', prints: /buy coffee +[1-9]/ },
    ],
  },

  'docs/guides/game.md': {
    setUp: ({ folder }) => folder.write('package.json', { type: 'module' }),
    snippets: [
      { holds: /export const|setAnimationLoop/, run: onlySaved },
      {
        holds: /<script/,
        async run(_, { folder }) {
          const { page, play, errors } = await openPage(folder.root, { width: 160, height: 90 });
          await play(2);
          expect([await page.locator('canvas').count(), errors]).toEqual([1, []]);
        },
      },
    ],
  },

  'docs/guides/plan.md': {
    snippets: [
      { holds: /throngway import/, prints: /Exits: entrance 1, entrance 2/ },
      { holds: /^(name|duration):/, run: onlySaved },
      { holds: /run drill/, flags: BRIEFLY, prints: /300 people entered[^]*Alarm at 1 s/ },
      {
        holds: /^vary:/m,
        // The sweep gets fewer seeds and people.
        run({ text }, { folder }) {
          folder.write('exits.yaml', { ...parse(text), seeds: 2 });
          folder.write('drill.yaml', folder.read('drill.yaml').replace('count: 300', 'count: 10'));
        },
      },
      { holds: /sweep exits/, flags: ONE_THREAD, prints: /2: entrance 2.open = false .* \+[\d.]+ ± / },
      { holds: /run rush/, flags: '--duration 45 --fps 0', prints: /Platform 1 +1 +80 +[1-9]/ },
    ],
  },

  'docs/concepts.md': {
    snippets: [{ holds: /^world:/, prints: /finish withdraw at ATM[^]*finish buy tea at bar/ }],
  },

  'docs/direction.md': {
    snippets: [
      { holds: /Rule1:/, prints: /Bob finish buy a ticket at counter/ },
      { holds: /^PATH /, run: onlySaved },
      {
        holds: /^GROUP /,
        file: 'groups.script',
        run: (_, desk) => play({ world: `${STATION}/world.yaml`, script: 'groups.script' }, desk, 120),
        prints: /gr_1 perform wave[^]*start withdraw cash/,
      },
    ],
  },

  'docs/emergencies.md': { snippets: [{ holds: /^events:/, seconds: 40, prints: /escape/ }] },

  'docs/games.md': {
    snippets: [
      {
        holds: /playClips/,
        given: ['scene'],
        after: 'throng.advance(1); console.log(throng.children.map(({ scale }) => scale.x).join())',
        prints: /^[23],[23]$/m,
      },
    ],
  },

  'docs/lexicon.md': {
    snippets: [
      { holds: /^SM_Vending|<synset>/, run: onlySaved },
      {
        holds: /lexicon mall.txt/,
        check: (_, { folder }) => expect(folder.read('modules/barroom_01.mod')).toContain('barroom.n.01'),
      },
      {
        holds: /^lexicon:/,
        check: ({ simulation }) => expect(simulation.describeObject('box 7').services).toContain('sit'),
      },
    ],
  },

  'docs/people.md': { snippets: [{ holds: /throngway run/, flags: BRIEFLY, prints: /household/ }] },

  'docs/plans.md': {
    setUp: (desk) => desk.copy(fixture('plans')),
    snippets: [
      { holds: /^plan:/, check: ({ simulation }) => expect(simulation.describeObject('Chair 2').kind).toMatch(/sofa/) },
    ],
  },

  'docs/programs.md': { snippets: [{ holds: /loadScenario/, prints: /^\d+ \w/m }] },

  'docs/protocol.md': {
    snippets: [
      {
        holds: /"hello"/,
        async run({ text }, desk) {
          const server = desk.start(`throngway serve ${STATION}/served.yaml --port 0 --speed 50 --duration "24 h"`);
          const socket = new WebSocket(await server.prints(/ws:\S+(?=\s)/));
          onTestFinished(() => socket.terminate());
          let heard = '';
          const lines = text.match(/.+/g);
          // On a slow machine the first request may use up the client's share of time, and the page says to try again.
          socket.on('message', (message) => {
            const { cause, id } = JSON.parse(message);
            if (cause === 'busy') setTimeout(() => socket.send(lines[id - 1]), 200);
            else heard += message;
          });
          await once(socket, 'open');
          for (const line of lines) socket.send(line);
          await vi.waitUntil(() => /"refused"|accepted: .*hotdog/.test(heard), { timeout: 90_000 });
          return { printed: heard };
        },
        prints: /"reply".*"reply".*accepted: .*hotdog/,
      },
    ],
  },

  'docs/results.md': {
    setUp: ({ folder }) =>
      folder.write('out/trajectories.txt', '# framerate: 10\n# id frame x/m y/m z/m\n1 1 9.6 5 0\n1 2 10.4 5 0\n'),
    snippets: [{ holds: /--line/, prints: /door +1/ }],
  },

  'docs/scenarios.md': {
    snippets: [
      { holds: /^events:/, check: ({ simulation }) => expect(simulation.describeObject('crate').solid).toBe(true) },
    ],
  },

  'docs/serving.md': {
    snippets: [
      { holds: /throngway serve/, flags: '--speed 100 --duration "24 h"' },
      { holds: /throngway direct/, prints: /accepted: / },
      { holds: /connect\(/, after: 'console.log(type)', prints: /^[\d.]+ \d+$[^]*done/m },
    ],
  },

  'docs/shapes.md': {
    setUp: ({ folder }) => folder.write('yard.png', yard().canvas.toBuffer('image/png')),
    snippets: [
      { holds: /throngway see/, prints: /circle/ },
      {
        holds: /snowman/,
        check(_, { folder }) {
          const { look } = JSON.parse(folder.read('snippet.json')).world.kinds.snowman;
          const { things } = see(yard().getImageData(0, 0, 160, 256), { looks: { snowman: look } });
          expect(things.map(({ kind }) => kind)).toEqual(['snowman']);
        },
      },
    ],
  },

  'docs/snapshots.md': {
    setUp: ({ folder }) => folder.write('hall.yaml', { ...stage(), duration: 30, crowds: [LAURA] }),
  },

  'docs/sweeps.md': {
    setUp({ folder }) {
      folder.write('hall.yaml', { ...stage(), duration: 1 });
      folder.write('sweep.yaml', { scenario: 'hall.yaml', seeds: 1, vary: { motion: ['walking', 'orca'] } });
    },
    snippets: [
      { holds: /throngway worker/, flags: ONE_THREAD },
      { holds: /throngway sweep/, flags: '--threads 0', prints: /2 variants/ },
    ],
  },

  'docs/worlds.md': { snippets: [{ holds: /coffee cart/, seconds: 60, prints: /finish buy coffee at cart/ }] },
};
