// What the editors draw to help with drawing: a grid, and the way that each thing faces.
import type { Point } from '../../../geometry.ts';
import { overlap, paintFront, roundLength, viewBox, type Pen, type Thing } from '../../../render.ts';

export function paintGrid(pen: Pen): void {
  const { minX, minY, maxX, maxY } = viewBox(pen.camera);
  const fine = roundLength(pen.camera, 12);
  for (const [gap, alpha] of [
    [fine, '09'],
    [fine * (String(fine).includes('5') ? 10 : 5), '0c'],
  ] as const) {
    const lines: Point[][] = [];
    for (let x = Math.ceil(minX / gap) * gap; x < maxX; x += gap) lines.push([minY, maxY].map((y) => ({ x, y })));
    for (let y = Math.ceil(minY / gap) * gap; y < maxY; y += gap) lines.push([minX, maxX].map((x) => ({ x, y })));
    pen.outline(lines, false).stroke(pen.colours.ink + alpha, 1);
  }
}

export function paintFronts(pen: Pen, things: Thing[]): void {
  const view = viewBox(pen.camera);
  for (const thing of things)
    if (thing.facing && ['object', 'stairs'].includes(thing.role) && overlap(thing.box, view))
      paintFront(pen, thing, thing.facing);
}
