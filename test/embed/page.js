import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { launchChromium } from '../chromium.js';

/**
 * Bundles a folder's page against the built package and opens it. The page's frames come when `play` says, so a test
 * neither waits for real time nor draws more than it needs.
 */
export async function openPage(root, viewport) {
  const outDir = mkdtempSync(join(tmpdir(), 'throngway-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const config = { root, configFile: false, logLevel: 'error', build: { outDir, minify: false } };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const browser = await launchChromium(['--enable-unsafe-swiftshader']);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.addInitScript(() => {
    window.now = 0;
    performance.now = () => window.now;
    window.requestAnimationFrame = (callback) => void (window.nextFrame = callback);
  });
  await page.goto(server.resolvedUrls.local[0]);
  await expect
    .poll(async () => errors.length > 0 || page.evaluate('!!window.nextFrame'), { timeout: 60_000 })
    .toBe(true);
  expect(errors).toEqual([]);
  const play = (frames, seconds = 1) =>
    page.evaluate(
      ([frames, seconds]) => {
        for (let frame = 0; frame < frames; frame++) window.nextFrame((window.now += 1000 * seconds));
      },
      [frames, seconds],
    );
  return { page, play, errors };
}
