import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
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

const targetsOf = ({ path, links }) => links.map((link) => join(dirname(path), link));

test('the index lists every page, and some page shows every picture', () => {
  const index = pages.find(({ path }) => path === 'docs/README.md');
  const listed = [index.path, ...targetsOf(index)];
  expect(pages.map(({ path }) => path).filter((path) => path.startsWith('docs/') && !listed.includes(path))).toEqual(
    [],
  );
  const shown = pages.flatMap(targetsOf);
  expect(readdirSync('docs/images').filter((name) => !shown.includes(`docs/images/${name}`))).toEqual([]);
});

test('the flags in the docs are flags of the commands', () => {
  const flagsIn = (texts) => texts.join(' ').match(/(?<![\w-])--[a-z][\w-]*/g);
  const real = flagsIn(pages.find(({ path }) => path === 'docs/reference/commands.md').spans);
  const named = flagsIn(pages.flatMap(({ spans }) => spans).filter((span) => /^--|throngway /.test(span)));
  expect(named.filter((flag) => !real.includes(flag))).toEqual([]);
});
