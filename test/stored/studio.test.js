// What the studio keeps in a browser, as Playwright's `storageState` recorded it.
import { createHash } from 'node:crypto';
import { readFileSync, realpathSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';
import { serving, servingSite, visit } from '../studio/studio.js';

const stored = (name) => readFileSync(`test/stored/1/studio/${name}.json`, 'utf8');
const at = (url, text) => JSON.parse(text.replace(/http:\/\/127\.0\.0\.1:\d+/, new URL(url).origin));

test("a static site's files, unsaved edits, open file and theme are all there", async () => {
  const url = await servingSite();
  const { page, named, press } = await visit(url, { storageState: at(url, stored('site')) });
  await named('button', 'Light theme').waitFor();
  await press('World');
  expect(await page.getByLabel('Seed').inputValue()).toBe('7');
  await press('Files: Salle d’été');
  await named('button', /^Never saved/).waitFor();
  await press('Go back to what was saved');
  await named('button', 'Add a floor').waitFor();
  await expect.poll(() => page.getByLabel('Seed').inputValue()).toBe('');
});

test("an unsaved edit to a folder's file is there, and is saved with the file's line ends", async () => {
  const lobby = readFileSync('test/stored/1/studio/lobby.yaml', 'utf8');
  const folder = folderWith({ 'a.yaml': lobby.replace('Lobby', 'Another'), 'lobby.yaml': lobby });
  const id = createHash('sha256').update(realpathSync(folder.root)).digest('hex').slice(0, 16);
  const url = await serving(folder, 'studio');
  const { save } = await visit(url, { storageState: at(url, stored('folder').replace(/\b[\da-f]{16}\b/g, id)) });
  await save();
  expect(folder.read('lobby.yaml')).toBe(`${lobby}seed: 7\r\n`);
});
