import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the plans benchmark finds every route on its grid, and none longer than the optimum', () => {
  const table = execFileSync(process.execPath, ['bench/plans.js'], {
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: '0' },
  });
  const [, found, trips, longest] = /(\d+) of (\d+)\D+?([\d.]+) +│$/m.exec(table).map(Number);
  expect(trips).toBeGreaterThan(500);
  expect(found).toBe(trips);
  expect(longest).toBeLessThanOrEqual(1);
});
