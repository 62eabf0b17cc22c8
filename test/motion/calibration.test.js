import { expect, test } from 'vitest';
import { CALIBRATED } from '../../scripts/calibration/arena.js';
import { exchange } from '../../scripts/calibration/trials.js';

test('the walkers of the calibration reach their exits and leave', async () => {
  const [{ value, high }] = await exchange(2, 1, 5)({ gait: CALIBRATED, seed: 1 });
  expect(value).toBeLessThan(high);
});
