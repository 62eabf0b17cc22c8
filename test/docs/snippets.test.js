// Follows each page from top to bottom in a folder of its own, and runs every fenced block on it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Desk } from './desk.js';
import { languages } from './languages.js';
import { pages } from './pages.js';
import { NOT_RUN, surroundings } from './surroundings.js';

/** Each command of a shell block is a snippet of its own. */
const snippetsOf = ({ blocks }) =>
  blocks.flatMap((block) =>
    block.language === 'sh'
      ? block.text
          .trim()
          .split(/\n+| && /)
          .map((text) => ({ ...block, text }))
      : block,
  );

const isExcepted = ({ language, text }) => language === 'sh' && NOT_RUN.some(({ holds }) => holds.test(text));

async function follow(snippet, desk) {
  const { language, text, file, run = languages[language], prints, check } = snippet;
  expect(run, 'a way to run it, which surroundings.js can give').toBeDefined();
  if (file) desk.folder.write(file, text);
  const result = await run(snippet, desk);
  if (prints) expect(result.printed).toMatch(prints);
  await check?.(result, desk);
}

test.each(pages.filter((page) => !snippetsOf(page).every(isExcepted)))('the snippets of $path run', async (page) => {
  const { setUp, snippets: entries = [] } = surroundings[page.path] ?? {};
  const desk = new Desk();
  await setUp?.(desk);
  for (const snippet of snippetsOf(page).filter((snippet) => !isExcepted(snippet))) {
    const entry = entries.find(({ holds }) => holds.test(snippet.text));
    await follow({ ...snippet, ...entry }, desk).catch((error) => {
      error.message = `${page.path}:\n${snippet.text}\n${error.message}`;
      throw error;
    });
  }
});

test('all surroundings and exceptions belong to a snippet', () => {
  const unused = (entries, some) => entries.filter(({ holds }) => !some.some(({ text }) => holds.test(text)));
  const stale = Object.entries(surroundings).flatMap(([path, { snippets = [] }]) =>
    unused(snippets, snippetsOf(pages.find((page) => page.path === path))),
  );
  expect([...stale, ...unused(NOT_RUN, pages.flatMap(snippetsOf))].map(({ holds }) => holds)).toEqual([]);
});

test('the npm scripts that are not run exist', () => {
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  const named = pages.flatMap(({ text }) => text.match(/(?<=npm run )[a-z]+|(?<=npm )(start|test)\b/g) ?? []);
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));
});
