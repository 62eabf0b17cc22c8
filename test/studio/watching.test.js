// What the studio shows of a run, and the review of a plan, in Chromium.

import { expect, test } from 'vitest';
import { parse } from 'yaml';

import { OFFICE, studioOn } from './studio.js';

const block = (door) => `name: Door of ${door} m
duration: 100 s
world:
  floors:
    ground:
      walkable: { rect: [0, 0, 24, 12] }
      obstacles: [{ rect: [16, 0, 0.2, 5] }, { rect: [16, ${5 + door}, 0.2, ${7 - door}] }]
    first: { elevation: 4, walkable: { rect: [0, 0, 24, 12] } }
  lifts: [{ name: lift, at: [3, 6] }]
  areas: { hall: { rect: [6, 0, 10, 12] } }
  objects:
    - { name: street, kind: exit, shape: { rect: [23.5, 4, 0.5, 4] } }
    - { name: gate, kind: door, shape: { rect: [16, 5, 0.2, ${door}] } }
crowds:
  - name: all
    profile: walkers
    socket:
      spawn: [{ area: hall, count: 60 }, { floor: first, area: { rect: [6, 1, 6, 10] }, count: 20 }]
smoke: [{ area: { rect: [0, 0, 5, 12] }, extinction: 0.1, co: 500 }]
`;

test('queues, rooms and smoke are read off the run, and two variants are compared', async () => {
  const { page, named, press, shows, windTo } = await studioOn({ 'a.yaml': block(0.9), 'a2.yaml': block(3) });
  const queues = named('region', 'Queues at doors and lifts');
  const cellsOf = (region, name) => region.getByRole('row', { name }).getByRole('cell').allTextContents();
  await windTo(0.15);
  const [[atGate], [atLift], [, inHall]] = [
    await cellsOf(queues, /^gate/),
    await cellsOf(queues, /^lift/),
    await cellsOf(named('region', 'In each room'), /^hall/),
  ];
  expect(Number(atGate)).toBeGreaterThan(0.7 * inHall);
  // Some have gone through since the last look.
  expect(Number(atGate)).toBeLessThan(Number(inHall) + 5);
  expect(atLift).toBe('12');
  const early = await queues.textContent();
  await windTo(0.6);
  await shows(named('region', 'Smoke'), /Highest dose0\.00[1-9]/);
  await windTo(0.15);
  expect(await queues.textContent()).toBe(early);
  await press('lift');
  await shows(named('region', 'Queue'), /^12 people wait, the first for \d+ s so far8 people have/);
  await press('Close the lift');
  await press('Keep 1 change');
  await named('button', 'Saved').waitFor();
  await press('Undo');

  // Without its door, the jam is that of the gap, and not of the exit behind it.
  await press('World');
  await press('ground');
  await press('gate');
  await press('Delete');
  await press('Watch');
  await page.keyboard.press('Escape');
  await windTo(0.15);
  expect((await cellsOf(queues, /^gap at 16/)).map(parseFloat)[0]).toBeGreaterThan(0.7 * inHall);

  await press(/^Files/);
  await press('Compare with another…');
  await page.getByLabel('Seeds').fill('2');
  await press('Run both');
  await shows(page.getByRole('dialog'), 'Done. The figures are of 2 seeds each.');
  const [narrow, wide, difference] = (await cellsOf(named('table', 'Comparison'), /^Mean stay/)).map(parseFloat);
  expect(wide).toBeLessThan(narrow - 5);
  expect(difference).toBeCloseTo(wide - narrow, 0);
});

test('a plan is corrected in its review, and its residents then live through their day', async () => {
  const { folder, page, named, press, enter, drag, shows, save, settled } = await studioOn({ 'office.yaml': OFFICE });
  const panel = named('complementary', 'Inspector');
  const plan = 'POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0))';
  await press(/^Files/);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(/^Import a plan/)]);
  await chooser.setFiles({ name: 'flat.wkt', mimeType: '', buffer: Buffer.from(plan) });
  await page.getByLabel('Real width').fill('wide');
  await page.keyboard.press('Enter');
  await shows(page.locator('.field .error'), 'expected a length');
  await page.getByLabel('Real width').fill('24');
  await page.keyboard.press('Enter');
  await shows(panel, '24.0 × 12.0 m');
  await named('button', /^Guessed: entrance 1/).waitFor();
  await press('Area');
  await drag([0.55, 0.4], [0.75, 0.6]);
  await page.getByLabel('Name of the area').waitFor();
  await enter('back');
  await named('combobox', 'Used as').selectOption('bedroom');
  await press('Back to the list');
  await page.getByLabel('Real width').fill('16');
  await page.keyboard.press('Enter');
  await shows(panel, '16.0 × 8.0 m, 1 floor');
  await press('Confirm and add people');
  await shows(page.locator('.notice'), /resident/);
  await settled();
  await named('combobox', 'Speed').selectOption('A day a minute');
  await press('Inspect a person');
  await press('Play');
  await shows(named('timer', 'Time'), /^(0[89]|1\d):/);
  await press('Pause');
  await named('region', 'Their day')
    .getByRole('button', { name: /^06:00 sleep/ })
    .click();
  await shows(named('timer', 'Time'), /^06:00/);
  await save();
  expect(parse(folder.read('flat.yaml'))).toMatchObject({ duration: '24 h', crowds: [{ name: 'residents' }] });
  expect(folder.run('check', 'flat.yaml')).toContain('valid scenario');
});
