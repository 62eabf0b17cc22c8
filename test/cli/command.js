// Drives the built command in a folder of its own.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/**
 * What Node is given to run it. A command here lasts a second or two, and would spend a third of its CPU time on optimising code
 * that it is about to leave. Later releases of Node lack the second flag, and need it less.
 */
export const STARTING = [
  '--no-turbo-inlining',
  ...(parseInt(process.versions.node) === 20 ? ['--interrupt-budget=1000000'] : []),
  COMMAND,
];

// Node reads a machine's extra certificates at every start, which takes longer than the start itself. No command here needs them.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** A folder holding the given files, which lasts for one test. Objects are written as JSON. */
export function folderWith(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'throngway-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const folder = {
    root,
    path: (name) => join(root, name),
    read: (name) => readFileSync(join(root, name), 'utf8'),
    write(name, content) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      const plain = typeof content === 'string' || Buffer.isBuffer(content);
      writeFileSync(join(root, name), plain ? content : JSON.stringify(content, null, '\t'));
    },
    attempt: (...args) =>
      spawnSync(process.execPath, [...STARTING, ...args.map(String)], { cwd: root, env, encoding: 'utf8' }),
    /** Runs a command that must succeed, and gives what it printed. */
    run(...args) {
      const { status, stdout, stderr } = folder.attempt(...args);
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
      return stdout;
    },
    json: (...args) => JSON.parse(folder.run(...args, '--json')),
    /** Runs a command that must be refused as bad input, and gives the complaint. */
    refusal(...args) {
      const { status, stdout, stderr } = folder.attempt(...args);
      expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: '' });
      expect(stderr).not.toMatch(/\n\s+at /);
      return stderr;
    },
  };
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  return folder;
}

/** Ten walkers in a corridor, with an exit at its east end. */
export const corridor = (extra = {}) => ({
  format: 1,
  seed: 1,
  duration: 60,
  world: {
    walkable: { rect: [-10, -2, 20, 4] },
    objects: [{ name: 'east', kind: 'exit', shape: { rect: [9, -2, 1, 4] } }],
  },
  crowds: [{ name: 'walkers', profile: 'walkers', socket: { spawn: [{ area: { rect: [-9, -2, 4, 4] }, count: 10 }] } }],
  ...extra,
});

/** The corridor with a tap, at which everyone drinks before leaving. */
export function corridorWithTap({ object = 'tap', service = 'drink', crowd = 'thirsty', ...extra } = {}) {
  const scenario = corridor({ duration: 120, ...extra });
  scenario.world.kinds = { tap: { services: { [service]: { takes: 3, effects: ['thirst = 0'] } } } };
  scenario.world.objects.push({ name: object, kind: 'tap', at: [0, 1.5] });
  scenario.crowds[0].name = crowd;
  scenario.crowds[0].profile = {
    traits: { thirst: 1, age: { child: '30%', adult: '40%', elder: '30%' } },
    ambitions: { drink: { want: 'thirst < 0.5', urgency: 1 }, leave: { want: 'gone', urgency: 0.1 } },
  };
  return scenario;
}

export const rowsOf = (trajectories) =>
  trajectories
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split(' ').map(Number));
