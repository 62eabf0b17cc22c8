import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND } from '../cli/command.js';
import { pages } from './pages.js';

function resolves(link, from) {
  const [file, anchor] = link.split('#');
  const path = file ? join(dirname(from), file) : from;
  return anchor ? pages.find((page) => page.path === path)?.anchors.includes(anchor) : existsSync(path);
}

test('every link leads to a file, and every anchor to a heading', () => {
  const broken = pages.flatMap(({ path, links }) =>
    links.filter((link) => !/^https?:/.test(link) && !resolves(link, path)).map((link) => `${path}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const [readme, ...others] = pages;
  expect(others.map(({ path }) => path).filter((path) => !readme.links.includes(path))).toEqual([]);
});

test('the flags in the docs are the flags of the commands', () => {
  const help = (...command) => execFileSync(process.execPath, [COMMAND, ...command, '--help'], { encoding: 'utf8' });
  const flagsIn = (texts) => new Set(texts.join(' ').match(/(?<![\w-])--[a-z][\w-]*/g));
  const commands = help().match(/(?<=^ {2})(?!help)[a-z]+/gm);
  const real = flagsIn(commands.map((command) => help(command)));
  const documented = flagsIn(pages.flatMap(({ spans }) => spans).filter((span) => /^--|throngway /.test(span)));
  const OF_SCRIPTS = ['--gait'];
  expect({
    unknown: [...documented].filter((flag) => !real.has(flag) && !OF_SCRIPTS.includes(flag)),
    undocumented: [...real].filter((flag) => !documented.has(flag) && flag !== '--help'),
  }).toEqual({ unknown: [], undocumented: [] });
});
