import { expect, test } from 'vitest';
import { openPage } from '../embed/page.js';

test('the village is played: shopping, the bridge, a follower, a save, and a night', async () => {
  const { page, play, errors } = await openPage('examples/village-game', { width: 160, height: 90 });
  const status = () => page.textContent('#status');
  const where = (who) => page.evaluate(`village().simulation.describe(village().${who}).position`);
  const present = () => page.evaluate('village().simulation.view.count');
  const walk = async (key, seconds) => {
    await page.keyboard.down(key);
    await play(2 * seconds, 0.5);
    await page.keyboard.up(key);
    return where('player');
  };
  /** Without drawing. */
  const wait = (seconds) =>
    page.evaluate(`for (let i = 0; i < ${seconds}; i++) village().throng.advance(1)`).then(() => play(1, 0));

  await walk('w', 2);
  await page.keyboard.press('e');
  await wait(45);
  expect(await status()).toMatch(/^09:5\d · Coins 4 · Loaves 1$/);

  await walk('s', 0.5);
  const [x, , z] = await walk('d', 3.5);
  expect([x, z]).toEqual([expect.closeTo(21.7, 1), expect.closeTo(0.7, 0.7)]);
  expect((await walk('w', 1))[1], 'the railing stops him').toBeLessThan(12.2);
  await page.keyboard.press('k');
  const saved = [await status(), await where('player')];
  await walk('d', 3);
  await wait(4);
  expect((await where('mira'))[0]).toBeGreaterThan(25);

  await page.keyboard.press('n');
  await wait(90);
  expect([await status(), await present()]).toEqual([expect.stringMatching(/^22:/), 2]);
  await page.keyboard.press('n');
  await page.keyboard.press('o');
  await play(1, 0);
  expect([await status(), await present()]).toEqual([expect.stringMatching(/^07:00/), 15]);

  await page.keyboard.press('l');
  await expect.poll(() => page.textContent('#news'), { timeout: 30_000 }).toBe('Loaded.');
  await play(1, 0);
  expect([await status(), await where('player')]).toEqual(saved);
  expect(errors).toEqual([]);
});
