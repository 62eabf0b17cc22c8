import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../chromium.js';
import { corridor, corridorWithTap, folderWith } from '../cli/command.js';

let browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

/** Runs a scenario and opens its report. The test fails on any error in the console, or any other request. */
async function openReport(scenario, options) {
  const folder = folderWith({ 'scenario.json': scenario });
  folder.run('run', 'scenario.json', '--fps', 0);
  const url = pathToFileURL(folder.path('out/report.html')).href;
  const page = await browser.newPage(options);
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => request.url() !== url && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  await page.locator('#clock:not(:empty)').waitFor();
  return { page, folder, picture: () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL()) };
}

/** How many pixels are plainly red, green and blue. */
async function huesOf(source) {
  const image = await loadImage(source);
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const counts = [0, 0, 0];
  for (let i = 0; i < data.length; i += 4) {
    for (const hue of [0, 1, 2]) {
      if (data[i + hue] > 25 + Math.max(data[i + ((hue + 1) % 3)], data[i + ((hue + 2) % 3)])) counts[hue]++;
    }
  }
  return counts;
}

test.each(['light', 'dark'])('traces, density and the replay work in %s', async (colorScheme) => {
  const { page, folder, picture } = await openReport(corridorWithTap(), { colorScheme });
  for (const source of [await picture(), folder.path('out/heatmap.png')]) {
    expect(Math.min(...(await huesOf(source)))).toBeGreaterThan(500);
  }
  await page.getByText('Elders').click();
  expect((await huesOf(await picture()))[2]).toBeLessThan(20);

  const pictures = new Set([await picture()]);
  await page.getByText('Density', { exact: true }).click();
  pictures.add(await picture());
  await page.getByLabel('Zoom in').click();
  pictures.add(await picture());
  await page.getByLabel('Time', { exact: true }).fill('5');
  pictures.add(await picture());
  expect(pictures.size).toBe(4);
  expect(await page.locator('#present').textContent()).toBe('10 present');

  await page.getByLabel('Speed', { exact: true }).selectOption('100');
  await page.getByRole('button', { name: 'Play' }).click();
  await page.getByText('0 present', { exact: true }).waitFor();
  expect(await page.locator('#services').innerText()).toMatch(/drink\s*tap\s+10\s/);
});

test("users' text stays text", async () => {
  const text = '</script><img src=x onerror="alert(1)"> & <!--';
  const measures = { lines: { [text]: [[0, -2], [0, 2]] }, areas: { [text]: { rect: [-2, -2, 4, 4] } } }; // prettier-ignore
  const { page } = await openReport(corridorWithTap({ name: text, object: text, service: text, measures }));
  expect(await page.locator('h1').textContent()).toBe(text);
  expect(await page.locator('h3').allTextContents()).toEqual([text, text]);
  expect(await page.locator('#lines svg, #areas svg').count()).toBe(4);
  expect(await page.locator('img').count()).toBe(0);
});

test('each floor can be chosen', async () => {
  const scenario = corridor({ duration: 20 });
  const { walkable, objects } = scenario.world;
  scenario.world = {
    floors: { ground: { walkable }, loft: { elevation: 4, walkable } },
    objects: [{ ...objects[0], floor: 'ground' }],
  };
  scenario.crowds[0].socket.spawn[0].floor = 'ground';
  const { page, picture } = await openReport(scenario);
  expect((await huesOf(await picture()))[0]).toBeGreaterThan(2000);
  await page.getByLabel('Floor', { exact: true }).selectOption({ label: 'loft' });
  expect((await huesOf(await picture()))[0]).toBe(0);
});

test('a shut exit is not drawn as a way out', async () => {
  const scenario = corridor({ crowds: [], duration: 1 });
  scenario.world.objects[0].attributes = { open: false };
  const { picture } = await openReport(scenario);
  // Its red edge, and no yellow.
  expect((await huesOf(await picture()))[0]).toSatisfy((red) => red > 200 && red < 3000);
});

test('a run with nobody in it has a report', async () => {
  const { page } = await openReport(corridor({ crowds: [], duration: 1 }));
  expect(await page.locator('main').innerText()).not.toMatch(/NaN|undefined|Infinity/);
  expect(await page.getByText('Paths of 0 people').isVisible()).toBe(true);
});

test('a large crowd is sampled, and the page says so', async () => {
  const scenario = corridor({ duration: 60 });
  scenario.world = {
    walkable: { rect: [0, 0, 400, 80] },
    objects: [{ name: 'east', kind: 'exit', shape: { rect: [399, 0, 1, 80] } }],
  };
  scenario.crowds[0].socket.spawn = [{ area: { rect: [0, 0, 200, 80] }, count: 6000 }];
  const { page, folder } = await openReport(scenario);
  expect(await page.locator('.for-traces').textContent()).toMatch(/^Paths of \d{3} of 6,000 people$/);
  await page.getByText('Replay').click();
  expect(await page.locator('#present').textContent()).toMatch(/^6,000 present, 3,\d{3} shown$/);
  expect(statSync(folder.path('out/report.html')).size).toBeLessThan(4e6);
});

test('an evacuation that leaves people inside leads with who they are, where and why', async () => {
  const scenario = corridor({
    duration: 40,
    starts: '09:00',
    events: [{ at: 5, alarm: { area: { rect: [-10, -2, 14, 4] } } }],
  });
  const crowd = (name, traits, x, count) => ({
    name,
    profile: { extends: 'occupants', traits },
    socket: { spawn: { area: { rect: [x, -2, 2, 4] }, count } },
  });
  scenario.world.areas = { archive: { rect: [-10, -2, 4, 4] } };
  scenario.world.objects.push({
    name: 'vault',
    kind: 'door',
    shape: { rect: [-6, -2, 0.2, 4] },
    attributes: { locked: true },
  });
  scenario.crowds = [
    crowd('clerks', { escapeDelay: 1 }, -9, 3),
    crowd('staff', { escapeDelay: 1 }, -4, 5),
    crowd('guards', { escapeProbability: 0 }, 0, 2),
  ];
  const { page, folder } = await openReport(scenario);
  const lead = await page.locator('main > :nth-child(2)').innerText();
  expect(lead).toMatch(/^5 people are still inside\s+The alarm began at 09:00:05/);
  expect(lead).toMatch(/archive\s+3\s+No way out.*\n.*\s2\s+They never flee/);
  expect(await page.locator('.figures').innerText()).not.toContain('Evacuated');
  expect(await page.locator('#evacuation table').innerText()).toMatch(/clerks\s+3\s+3\s.*–\s+–/);
  expect(JSON.parse(folder.read('out/summary.json')).stillInside.groups[0]).toMatchObject({
    cause: 'trapped',
    people: 3,
  });
});

test('the exits include whatever takes people out of the world', async () => {
  const scenario = corridor();
  const board = { board: { takes: 1, slots: 5, effects: 'gone = true' } };
  scenario.world.objects.push({ name: 'bus', at: [-5, 1.8], services: board });
  const { page } = await openReport(scenario);
  const rows = await page.locator('#exits tbody tr').allInnerTexts();
  expect(rows[0]).toMatch(/^bus/);
  expect(rows.reduce((sum, row) => sum + Number(/\d+/.exec(row)), 0)).toBe(10);
});
