// Starts the built command's servers, and drives the studio's page as a user does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { expect, onTestFinished } from 'vitest';
import { launchChromium } from '../chromium.js';
import { STARTING, folderWith } from '../cli/command.js';

export const PATIENCE = { timeout: 60_000 };

export const OFFICE = `# An office with one way out
duration: 3 min
world:
  walkable: { rect: [0, 0, 20, 10] }
  obstacles:
    - rect: [15, 0, 0.2, 4] # the lobby's wall
    - rect: [15, 6, 0.2, 4]
  kinds:
    tap:
      services:
        drink: { takes: 5 s, effects: [thirst = 0] }
  objects:
    - { name: lobby door, kind: door, shape: { rect: [15, 4, 0.2, 2] } }
    - { name: street, kind: exit, shape: { rect: [19.5, 4, 0.5, 2] } }
    - { name: tap, kind: tap, shape: { rect: [9.5, 4.5, 1, 1] } }
crowds:
  - name: staff
    profile:
      traits: { tiredness: 1, escapeProbability: 1 }
      ambitions:
        rest: { want: tiredness < 0.5, urgency: 0.5 }
      slices:
        habit:
          demographics:
            thirsty: # they queue at the tap
              share: 20% # from the survey
              traits: { thirst: 1 }
              ambitions: { drink: { want: thirst < 0.5 } }
    socket:
      spawn: { area: { rect: [1, 1, 6, 8] }, count: 20 }
`;

/** Runs `studio` or `serve` on a free port for one test, and gives its address. */
export const serving = async (folder, ...args) => (await started(folder, ...args)).url;

export async function started(folder, ...args) {
  const server = spawn(process.execPath, [...STARTING, ...args, ...(args.includes('--port') ? [] : ['--port', '0'])], {
    cwd: folder.root,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void server.kill());
  const [said] = await once(server.stdout, 'data');
  return { server, url: /\w+:\/\/[\d.:]+/.exec(said)[0] };
}

/** Serves the built page as any host would, under a path. */
export async function servingSite() {
  const files = serveStatic({ root: 'dist/studio', rewriteRequestPath: (path) => path.replace('/some/place', '') });
  const server = serve({ fetch: new Hono().get('/some/place/*', files).fetch, hostname: '127.0.0.1', port: 0 });
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}/some/place/`;
}

export async function studioOn(files, options) {
  const folder = folderWith(files);
  return { folder, ...(await visit(await serving(folder, 'studio'), options)) };
}

/** The run starts paused unless it `plays`. The test fails if the page logs an error, other than a refused request or connection. */
export async function visit(url, { plays = false, storageState } = {}) {
  // Without a graphics card, drawing in software is far cheaper than emulating one.
  const args = ['--enable-unsafe-swiftshader', '--disable-gpu-compositing', '--disable-accelerated-2d-canvas'];
  const browser = await launchChromium(args);
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    reducedMotion: plays ? null : 'reduce',
    storageState,
  });
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(PATIENCE.timeout);
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    await browser.close();
    expect(errors.filter((error) => !/status of 500|WebSocket connection/.test(error))).toEqual([]);
  });

  const named = (role, name) => page.getByRole(role, { name, exact: true });
  /** A place on the plan, as shares of its width and height. */
  async function pixelAt([across, down]) {
    const { x, y, width, height } = await named('application', 'Plan').boundingBox();
    return [x + across * width, y + down * height];
  }
  const studio = {
    page,
    named,
    press: (name) => page.getByRole('button', { name, exact: true }).first().click(),
    settled: () =>
      page.waitForFunction(
        () => document.querySelector('.stage') && !document.querySelector('.loading, [aria-busy=true]'),
      ),
    click: async (place) => page.mouse.click(...(await pixelAt(place))),
    async drag(from, to) {
      await page.mouse.move(...(await pixelAt(from)));
      await page.mouse.down();
      await page.mouse.move(...(await pixelAt(to)), { steps: 2 });
      await page.mouse.up();
    },
    async enter(text) {
      await page.keyboard.insertText(text);
      await page.keyboard.press('Enter');
    },
    /** Waits until the element's text matches. */
    shows: (locator, wanted) => expect.poll(() => locator.textContent(), PATIENCE).toMatch(wanted),
    /** Clicks the timeline at a share of the run, or goes to its end. */
    async windTo(share) {
      await studio.settled();
      const timeline = named('slider', 'Timeline');
      if (share === 1) await timeline.press('End');
      else await timeline.click({ position: { x: share * (await timeline.boundingBox()).width, y: 10 } });
      await studio.settled();
    },
    async save() {
      await studio.settled();
      await page.keyboard.press('Control+s');
      await named('button', 'Saved').waitFor();
    },
    async exported(what) {
      await studio.press('Export');
      const [download] = await Promise.all([page.waitForEvent('download'), studio.press(new RegExp(`^${what}`))]);
      return readFileSync(await download.path());
    },
  };
  await page.goto(url);
  await studio.settled();
  return studio;
}
