import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import { importPlan } from 'throngway/plans';
import { build } from 'tsdown';
import { expect, onTestFinished, test } from 'vitest';
import { chromiumPath } from '../chromium.js';

const PLANS = ['gltf-level/level.gltf', 'tiled-map/market.tmx', 'tiled-map/tiles.png'];
const bytesOf = (file) => new Uint8Array(readFileSync(`examples/${file}`));

test('a browser fetches each reader on need, and imports what Node does', async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'throngway-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const deps = { alwaysBundle: [/./] };
  await build({
    config: false,
    tsconfig: false,
    entry: 'dist/plans.js',
    outDir,
    platform: 'browser',
    deps,
    dts: false,
    logLevel: 'error',
  });
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  onTestFinished(() => browser.close());
  const [page, fetched] = [await browser.newPage(), []];
  await page.route('**/*', (route) => {
    const name = basename(new URL(route.request().url()).pathname);
    fetched.push(name);
    return route.fulfill(name.endsWith('.js') ? { path: join(outDir, name) } : { contentType: 'text/html', body: '' });
  });
  await page.goto('http://localhost/');

  const tileset = bytesOf('tiled-map/tiles.xml');
  for (const file of PLANS) {
    const there = await page.evaluate(
      async ([name, bytes, beside]) => {
        const plans = await new Function("return import('/plans.js')")();
        return plans.importPlan(name, bytes, { readBeside: () => beside });
      },
      [file, bytesOf(file), tileset],
    );
    expect(there).toEqual(await importPlan(file, bytesOf(file), { readBeside: () => tileset }));
  }
  expect(fetched.filter((name) => /^(dxf|svg|geojson)/.test(name))).toEqual([]);
});
