import { connect } from 'throngway/client';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { OFFICE, PATIENCE, serving, servingSite, studioOn, visit } from './studio.js';

/** Someone who is still to come keeps a served run going. */
const LATER = '  - { name: late, profile: walkers, socket: { spawn: { at: [1, 1], from: 50 min } } }\n';

test('a café drawn from nothing serves its visitors, and runs to the same result on the command line', async () => {
  const { folder, page, named, press, click, drag, enter, shows, windTo, save, exported, settled } = await studioOn(
    {},
    { plays: true },
  );
  const opening = await named('timer', 'Time').textContent();
  await shows(named('timer', 'Time'), new RegExp(`^(?!${opening})`));
  expect(Number(await page.getByLabel('Present').textContent())).toBeGreaterThan(20);
  await press('Pause');

  await press(/^Files/);
  await press('New scenario…');
  await enter('Corner café');
  await page.getByText('It adds to the floor').waitFor();
  await drag([0.2, 0.2], [0.8, 0.8]);
  await press('Wall');
  await drag([0.65, 0.2], [0.65, 0.8]);
  await press('Door');
  await click([0.65, 0.5]);
  await page.keyboard.press('e');
  await click([0.21, 0.5]);
  await page.keyboard.press('o');
  for (const [name, place] of Object.entries({
    toilet: [0.74, 0.3],
    sofa: [0.4, 0.72],
    'coffee machine': [0.45, 0.26],
  })) {
    await click(place);
    await page.getByLabel('Name of the object').waitFor();
    await enter(name);
  }
  await named('button', 'make a drink').waitFor();
  await page.getByLabel('Takes').fill('12 s');
  await page.keyboard.press('Enter');
  await press('Crowd');
  await press(/^visitors/);
  await named('region', 'Who would come').waitFor();

  await press('Watch');
  await windTo(1);
  for (const service of ['make a drink', 'sit', 'use the toilet'])
    await shows(named('region', 'Served'), new RegExp(`${service} [1-9]`));
  const entered = await page.getByLabel('Entered').textContent();
  await save();
  const { world } = parse(folder.read('corner-café.yaml'));
  expect(world.obstacles).toHaveLength(2);
  expect(world.objects.at(-1)).toMatchObject({
    name: 'coffee machine',
    services: { 'make a drink': { takes: '12 s' } },
  });

  await page.reload();
  await settled();
  const summary = folder.json('run', 'corner-café.yaml', '--fps', '0');
  expect(String(summary.spawned)).toBe(entered);
  expect(JSON.parse(await exported('Summary'))).toEqual(summary);
});

test('the population follows a share, and the text and the forms follow each other', async () => {
  const { folder, page, named, press, shows, save } = await studioOn({
    'office.yaml': OFFICE.replaceAll('\n', '\r\n'),
  });
  await shows(named('region', 'Who is here'), /thirsty \d$/);
  await press('Crowd');
  await press('Text');
  await named('slider', 'Share of thirsty').press('End');
  await shows(named('region', 'Who would come'), /thirsty 100%/);
  await press('Watch');
  await shows(named('region', 'Who is here'), /thirsty 20$/);
  await save();
  expect(folder.read('office.yaml')).toBe(OFFICE.replace('20%', '100%').replaceAll('\n', '\r\n'));

  await press('World');
  await page.getByText('duration: 3 min').click();
  await page.keyboard.press('End');
  await page.keyboard.type('ce');
  await shows(page.getByRole('alert'), /3 mince.*office.yaml:2/);
  await shows(page.locator('.cm-lintRange-error'), '3 mince');
  expect(await page.getByLabel('Duration').getAttribute('aria-invalid')).toBe('true');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await shows(named('textbox', 'Text of office.yaml'), /3 minworld.*share: 20% # from/);
  await page.keyboard.press('Control+Shift+z');
  await named('button', 'Saved').waitFor();
});

test('things are drawn, moved, turned and copied by the keyboard, and stairs lead to a new floor', async () => {
  const { folder, page, press, enter, save, drag } = await studioOn({ 'office.yaml': OFFICE });
  const keys = async (text) => {
    for (const key of text.split(' ')) await page.keyboard.press(key);
  };
  await keys('1 o ArrowUp ArrowUp ArrowUp ArrowUp Enter');
  await page.getByLabel('Name of the object').waitFor();
  await enter('tap');
  await keys('v ArrowRight r Control+d a Enter ArrowLeft ArrowDown Enter Enter');
  await page.getByLabel('Name of the area').waitFor();
  await enter('nook');
  await keys('v');
  await drag([0.5, 0.5], [0.5, 0.6]);
  await press('Stairs');
  await drag([0.2, 0.7], [0.4, 0.7]);
  await press('first');
  await press('Crowd');
  await press('Add crowd');
  await press(/^walkers/);
  await press('All over the floors');
  await save();
  const { objects, areas, stairs, floors } = parse(folder.read('office.yaml')).world;
  expect(objects.slice(2)).toEqual([
    { name: 'tap', kind: 'tap', shape: { rect: [9.5, 3, 1, 1] } },
    { name: 'tap 2', kind: 'tap', shape: { rect: [10.2, 6.4, 0.6, 1.2] } },
    { name: 'tap 3', kind: 'tap', shape: { rect: [11.2, 5.4, 0.6, 1.2] } },
  ]);
  expect(areas).toEqual({ nook: { rect: [9.5, 6.5, 0.5, 0.5] } });
  expect([stairs[0].to.floor, floors.first.elevation]).toEqual(['first', 3.5]);
  expect(folder.run('check', 'office.yaml')).toContain('valid scenario');
});

test('a door takes its gap along, and a worker that is stuck is replaced', async () => {
  const { folder, page, named, press, enter, save, shows } = await studioOn({ 'office.yaml': OFFICE });
  await press('World');
  await press('lobby door');
  for (const key of ['ArrowUp', 'ArrowUp']) await page.keyboard.press(key);
  await named('textbox', 'Depth').fill('');
  await enter('1.5');
  await save();
  const moved = OFFICE.replace('0, 0.2, 4]', '0, 0.2, 5]')
    .replace('6, 0.2, 4]', '6.5, 0.2, 3.5]')
    .replace('4, 0.2, 2]', '5, 0.2, 1.5]');
  expect(folder.read('office.yaml').replace(/\s+/g, ' ')).toBe(moved.replace(/\s+/g, ' '));

  await page.clock.install();
  await page.workers()[0].evaluate(
    () =>
      void setTimeout(() => {
        for (;;);
      }),
  );
  await press('Watch');
  await press('Crowd');
  await page.getByLabel('Count').fill('7');
  await page.keyboard.press('Enter');
  await page.clock.runFor(1000);
  await page.clock.fastForward(20_000);
  await press('Watch');
  await shows(page.getByLabel('Entered'), /^7$/);
});

test('a run takes a bench, a locked door and an alarm, scrubs back, and keeps them', async () => {
  const { folder, page, named, press, click, enter, shows, windTo, save, exported } = await studioOn({
    'office.yaml': OFFICE,
  });
  const panel = named('complementary', 'Inspector');
  await press('Inspect a person');
  await shows(named('region', 'Ambitions'), /rest.*set aside/);
  await page.keyboard.press('Escape');
  await press('Add an object');
  await click([0.5, 0.3]);
  await page.getByLabel('Name of the object').waitFor();
  await enter('bench');
  await shows(named('region', 'Changes to this run'), 'Added bench');
  await windTo(0.2);
  await click([0.5, 0.3]);
  await shows(named('region', 'Being served'), /Person \d/);
  await shows(named('region', 'In the queue'), /Person \d/);
  await page.keyboard.press('Escape');

  await named('combobox', 'Inspect a thing').selectOption('lobby door');
  await press('Lock the door');
  await press('Sound the alarm');
  await windTo(0.5);
  await press('Unlock the door');
  await press('Back to the overview');
  await shows(panel, /Present20Entered20Left0/);
  await windTo(1);
  await shows(panel, /Present0Entered20Left20Cleared in\d/);
  const ending = await panel.textContent();
  await windTo(0.1);
  await named('button', 'Sound the alarm').waitFor();
  await windTo(1);
  expect(await panel.textContent()).toBe(ending);

  expect(String(await exported('Report'))).toContain('<title>office');
  expect(String((await exported('Picture')).subarray(1, 4))).toBe('PNG');
  await press('World');
  await page.getByLabel('Duration').fill('4 min');
  await press('Watch');
  await shows(named('region', 'Left out of this run'), /Added bench.*Unlocked/);
  await press('Keep in the scenario');
  await named('region', 'Left out of this run').waitFor({ state: 'hidden' });
  await save();
  expect(folder.json('run', 'office.yaml', '--fps', '0')).toMatchObject({
    left: 20,
    evacuationTime: expect.any(Number),
  });
});

test('no edit is lost to a reload or to a change on disk, and names stay text', async () => {
  const name = '<img src=x onerror=console.error(1)>';
  const { folder, page, named, press, shows, save, settled } = await studioOn({ 'office.yaml': OFFICE });
  await press('World');
  await press(/^tap/);
  await named('textbox', 'Name').fill(name);
  await page.keyboard.press('Enter');
  await settled();
  await page.reload();
  await settled();
  await named('combobox', 'Inspect a thing').selectOption(name);
  await shows(page.getByRole('heading', { level: 2 }), name);
  await press('3D');
  await page.locator('.names').getByText(name).waitFor();
  await press('2D');

  const theirs = OFFICE.replace('3 min', '4 min');
  folder.write('office.yaml', theirs);
  await press('Save');
  await shows(page.getByRole('alert'), 'changed elsewhere');
  expect(folder.read('office.yaml')).toBe(theirs);
  await press('Use that version');
  await named('button', 'Saved').waitFor();
  await press('Undo');
  await save();
  expect(parse(folder.read('office.yaml')).world.objects[2].name).toBe(name);
});

test('as a static site it reads names, keeps files in the browser, and labels every control', async () => {
  const { page, named, press, shows, save, settled } = await visit(await servingSite());
  await press(/^Files/);
  await press(/^Names only/);
  await shows(named('region', 'Served'), 'buy a snack');
  await press('Crowd');
  await press('Add crowd');
  await press(/^travellers examples\/airport/);
  await named('button', 'travellers').waitFor();
  await save();
  await page.reload();
  await settled();
  await named('button', 'Saved').waitFor();
  for (const mode of ['World', 'Watch', 'Crowd']) {
    await press(mode);
    expect(await page.locator('body').ariaSnapshot()).not.toMatch(/- (button|textbox|slider|checkbox|combobox)(?! ")/);
  }
  await named('button', 'travellers').waitFor();
});

test('orders are completed and carried out, in its own run and in a served one', async () => {
  const { folder, page, named, press, enter, shows, windTo } = await studioOn({ 'office.yaml': OFFICE });
  await named('textbox', 'Order or rule').click();
  await enter('person 1 goes to the stret');
  await shows(page.getByRole('alert'), 'street');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('person 1 goes to the lob');
  await named('listbox', 'Completions').getByText('lobby door').click();
  await press('Say it');
  await shows(named('log', 'Answers'), 'person 1 goes to the lobby door');
  await windTo(0.4);
  await page.locator('.log .done').waitFor();
  await press('Inspect a person');
  await named('img', 'The view from their eyes').waitFor();

  folder.write('served.yaml', OFFICE.replace('3 min', '1 h').replace('count: 20', 'count: 7') + LATER);
  const url = await serving(folder, 'serve', 'served.yaml', '--speed', '4');
  await press(/^Files/);
  await press('Attach to a server…');
  await page.getByLabel('Address').fill(url);
  await press('Attach');
  await shows(page.getByLabel('Entered'), /^7$/);
  await named('textbox', 'Order or rule').click();
  await enter('person 1 goes to the lobby door');
  await page.locator('.log .done').waitFor();
  const warden = await connect(url);
  await warden.order('sound the alarm');
  await warden.close();
  await shows(page.getByLabel('Left', { exact: true }), /^[1-7]$/);
  await press('Pause');
  await press('Back to the start');
  await page.getByText('The plan looks back').waitFor();
  const seconds = async () =>
    (await named('timer', 'Time').textContent()).split(':').reduce((all, part) => 60 * all + Number(part));
  const then = await seconds();
  await press('Go to the present');
  await expect.poll(seconds, PATIENCE).toBeGreaterThan(then + 5);
  await page.getByText('The plan looks back').waitFor({ state: 'hidden' });
  await press('Give the all clear');
  await named('button', 'Sound the alarm').waitFor();
  await press('Detach');
  await shows(page.getByLabel('Entered'), '20');
});

test('a dropped plan becomes a scenario with visitors, at the width that is given', async () => {
  const { folder, page, named, press, enter, shows, save, windTo } = await studioOn({ 'office.yaml': OFFICE });
  await press(/^Files/);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(/^Import a plan/)]);
  const plan = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">
    <rect id="floor" width="200" height="100"/><rect id="bench" x="90" y="5" width="20" height="6"/>
    <rect id="exit" x="0" y="40" width="5" height="20"/></svg>`;
  await chooser.setFiles({ name: 'waiting room.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(plan) });
  await page.getByLabel('Real width').click();
  await enter('30 m');
  await shows(named('complementary', 'Inspector'), '30.0 × 15.0 m');
  await named('button', 'bench sit').waitFor();
  await press('Confirm and add people');
  await shows(page.getByLabel('Entered'), /^[1-9]/);
  await windTo(0.3);
  await shows(named('region', 'Served'), /sit [1-9]/);
  await save();
  expect(folder.json('check', 'waiting-room.yaml').objects).toContainEqual(
    expect.objectContaining({ name: 'bench', services: ['sit'] }),
  );
});

test('a bare outline is walked through, and its forms are safe to fill in without the manual', async () => {
  const { folder, page, named, press, click, enter, shows, save, settled } = await studioOn({ 'office.yaml': OFFICE });
  const fill = async (label, text) => {
    await named(label === 'Kind' ? 'combobox' : 'textbox', label)
      .first()
      .fill(text);
    await page.keyboard.press('Enter');
    await settled();
  };
  await press(/^Files/);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(/^Import a plan/)]);
  await chooser.setFiles({
    name: 'shed.wkt',
    mimeType: '',
    buffer: Buffer.from('POLYGON ((0 0, 20 0, 20 5, 0 5, 0 0))'),
  });
  await page.getByLabel('Real width').fill('30');
  await press('Confirm and add people');
  await shows(page.locator('.notice'), 'visitors');
  await press('World');
  await named('button', 'entrance 1').waitFor();
  await fill(/^Real width/, '40');
  await press('Door');
  await click([0.5, 0.5]);
  await shows(page.locator('.notice'), 'A door needs a wall');
  await press('Object');
  await click([0.5, 0.5]);
  await page.getByLabel('Name of the object').waitFor();
  await enter('xq7');
  await fill('Kind', 'sofa');
  await named('button', 'sit').waitFor();
  await press('Back to the list');
  await press('entrance 1');
  await fill('Name', 'front');
  await press('Undo');
  await named('heading', 'entrance 1').waitFor();
  await press('Redo');
  await press('Crowd');
  await fill('Rate', '12');
  await press('Everyone');
  await press('Add ambition');
  await enter('browse');
  await save();
  const { world, crowds } = parse(folder.read('shed.yaml'));
  expect([world.walkable.rect[2], crowds[0].socket.spawn[0].rate]).toEqual([40, '12/min']);
  expect(folder.json('run', 'shed.yaml', '--duration', '120', '--fps', '0').meanStay).toBeGreaterThan(15);
});
