import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { importPlan } from 'throngway/plans';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../chromium.js';
import { HOUSE, model } from './models.js';

/** Each with its scale. */
const PLANS = { 'gltf-level/level.gltf': 1, 'tiled-map/market.tmx': 1, 'tiled-map/tiles.png': 0.2 };
const bytesOf = (file) => new Uint8Array(readFileSync(`examples/${file}`));

test('a browser fetches each reader on need, and imports what Node does', async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'throngway-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  await build({
    entryPoints: ['dist/plans.js'],
    outdir: outDir,
    bundle: true,
    splitting: true,
    format: 'esm',
    tsconfigRaw: {},
    logLevel: 'error',
  });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const [page, fetched] = [await browser.newPage(), []];
  await page.route('**/*', (route) => {
    const name = basename(new URL(route.request().url()).pathname);
    fetched.push(name);
    return route.fulfill(name.endsWith('.js') ? { path: join(outDir, name) } : { contentType: 'text/html', body: '' });
  });
  await page.goto('http://localhost/');

  const tileset = bytesOf('tiled-map/tiles.xml');
  for (const [file, scale] of Object.entries(PLANS)) {
    const there = await page.evaluate(
      async ([name, bytes, beside, scale]) => {
        const plans = await new Function("return import('/plans.js')")();
        return plans.importPlan(name, bytes, { scale, readBeside: () => beside });
      },
      [file, bytesOf(file), tileset, scale],
    );
    expect(there).toEqual(await importPlan(file, bytesOf(file), { scale, readBeside: () => tileset }));
  }
  expect(fetched.filter((name) => /^(dxf|svg|geojson|draco|meshopt|web-ifc|chunk-wasm)/.test(name))).toEqual([]);

  const house = new TextEncoder().encode(model(HOUSE));
  const there = await page.evaluate(
    async (bytes) => (await new Function("return import('/plans.js')")()).importPlan('a.ifc', bytes),
    house,
  );
  expect(there).toEqual(await importPlan('a.ifc', house));
});
