// Rows of findings as text.
import { stringify } from 'csv-stringify/sync';

function figure(value) {
  if (!Number.isFinite(value)) return 'none';
  return Number.isInteger(value) || Math.abs(value) >= 20
    ? value.toFixed(0)
    : value.toFixed(2).replace('-0.00', '0.00');
}

/** The lowest and the highest over the seeds or, for a series, the mean of each step. A pooled figure has its interval. */
export function ours({ values, interval }) {
  if (interval) return `${figure(values[0])} (${interval.map(figure).join(' to ')})`;
  if (Array.isArray(values[0]))
    return values[0].map((_, i) => figure(values.reduce((sum, run) => sum + run[i], 0) / values.length)).join(', ');
  return [...new Set([Math.min(...values), Math.max(...values)].map(figure))].join(' to ');
}

export function verdict({ wanted, misses, values }) {
  if (wanted === undefined) return '';
  if (misses === 0) return 'holds';
  return values.length > 1 ? `FAILS on ${misses} of ${values.length}` : 'FAILS';
}

export function tally(rows) {
  const judged = rows.filter(({ wanted }) => wanted !== undefined);
  return `${judged.filter(({ misses }) => misses === 0).length} of ${judged.length} checks hold`;
}

export const terminalLine = (row) =>
  `  ${row.what.padEnd(58)}${ours(row).padEnd(25)}${(row.wanted ?? '').padEnd(16)}${verdict(row)}`.trimEnd();

const markdown = (head, lines) =>
  [head, head.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** A line for each scene, which links to one of its cases. */
export function sceneTable(rows) {
  const lines = [...new Set(rows.map(({ scene }) => scene))].map((scene) => {
    const judged = rows.filter((row) => row.scene === scene && row.wanted !== undefined);
    return [
      `[${scene.title}](../validation/scenarios/${scene.file})`,
      `${judged.filter(({ misses }) => misses === 0).length}/${judged.length}`,
      [...new Set(judged.map(({ basis }) => basis))].join(', '),
    ];
  });
  return markdown(['Scene', 'Checks that hold', 'Basis'], lines);
}

export const failureTable = (rows) =>
  markdown(
    ['Scene', 'Measure', 'Ours', 'Wanted', 'Result'],
    rows.map((row) => [row.scene.title, row.what, ours(row), row.wanted, verdict(row)]),
  );

/** Every row, under the name by which its scene is run. */
export const csv = (rows) =>
  stringify([
    ['scene', 'seeds', 'measure', 'ours', 'wanted', 'basis', 'result'],
    ...rows.map((row) => {
      const { scene, seeds, what, wanted, basis } = row;
      return [scene.name, seeds, what, ours(row), wanted, wanted && basis, verdict(row)];
    }),
  ]);
