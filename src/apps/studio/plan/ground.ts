// The floor and what stands on it.
import { along, areaOf, directionTo, distance, leftOf, type Point } from '../../../engine/core/geometry/region.ts';
import { overlap, roundLength, viewBox } from './camera.ts';
import type { Pen } from './pen.ts';
import { middleOf, type Role, type Thing } from './things.ts';

/** Metres: how thick the walls round the floor are drawn. */
const WALL = 0.2;

export const dotRadius = ({ camera }: Pen): number => Math.min(6, Math.max(1.5, 0.3 * camera.scale));

function grid(pen: Pen): void {
  const { minX, minY, maxX, maxY } = viewBox(pen.camera);
  const fine = roundLength(pen.camera, 12);
  for (const [gap, alpha] of [
    [fine, '09'],
    [fine * (String(fine).includes('5') ? 10 : 5), '0c'],
  ] as const) {
    const lines: Point[][] = [];
    for (let x = Math.ceil(minX / gap) * gap; x < maxX; x += gap) lines.push([minY, maxY].map((y) => ({ x, y })));
    for (let y = Math.ceil(minY / gap) * gap; y < maxY; y += gap) lines.push([minX, maxX].map((x) => ({ x, y })));
    pen.outline(lines, false).stroke(pen.colours.grid + alpha, 1);
  }
}

function treads(pen: Pen, { region: [[a, b, c]] }: Thing): void {
  const [from, to, far] = distance(a, b) > distance(b, c) ? [a, b, c] : [c, b, a];
  const [ahead, across] = [directionTo(from, to), directionTo(to, far)];
  const lines: Point[][] = [];
  for (let metres = 0; metres < distance(from, to); metres += Math.max(0.3, 4 / pen.camera.scale)) {
    const start = along(from, ahead, metres);
    lines.push([start, along(start, across, distance(to, far))]);
  }
  pen.outline(lines, false).stroke(`${pen.colours.wall}88`, 1);
}

function arrow(pen: Pen, tip: Point, direction: Point, colour: string): void {
  const size = 4 / pen.camera.scale;
  const back = along(tip, direction, -size);
  const barbs = [along(back, leftOf(direction), size), tip, along(back, leftOf(direction), -size)];
  pen.outline([barbs], false).stroke(colour, 1.5);
}

/** A mark just outside the side that it faces. */
function front(pen: Pen, thing: Thing, facing: Point): void {
  const middle = middleOf(thing);
  const reaches = thing.region.flat().map(({ x, y }) => (x - middle.x) * facing.x + (y - middle.y) * facing.y);
  const reach = Math.max(dotRadius(pen) / pen.camera.scale, ...reaches) + 7 / pen.camera.scale;
  arrow(pen, along(middle, facing, reach), facing, `${pen.colours.muted}aa`);
}

export function paintGround(pen: Pen, things: Thing[], hasGrid: boolean, shut: readonly number[] = []): void {
  const { colours, camera, context } = pen;
  const box = viewBox(camera);
  const visible = things.filter((thing) => overlap(thing.box, box));
  const each = (role: Role, paint: (thing: Thing) => unknown): void =>
    visible.filter((thing) => thing.role === role).forEach(paint);
  const trace = ({ region, points }: Thing): Pen =>
    region.length > 0 ? pen.outline(region) : pen.dots(points, dotRadius(pen));
  const wall = 2 * Math.max(1.2, Math.min(WALL * camera.scale, 14));

  context.fillStyle = colours.backdrop;
  context.fillRect(0, 0, camera.width, camera.height);
  Object.assign(context, { lineJoin: 'miter', miterLimit: 2 });
  each('floor', ({ region }) => {
    for (const ring of region) if (areaOf([ring]) > 0) pen.outline([ring]).fill(colours.obstacle);
    pen.outline(region).stroke(colours.wall, wall).fill(colours.floor);
  });
  if (hasGrid) grid(pen);
  each('area', (area) => trace(area).fill(`${colours.area}12`).stroke(`${colours.area}77`, 1, [4, 4]));
  each('entrance', (spawn) => trace(spawn).fill(`${colours.spawn}1c`).stroke(colours.spawn, 1.25, [1, 4]));
  each('wall', (thing) =>
    trace(thing)
      .fill(colours.obstacle)
      .within(() => pen.stroke(colours.wall, wall)),
  );
  context.lineJoin = 'round';
  each('stairs', (stairs) => treads(trace(stairs).fill(colours.floor).stroke(colours.wall, 1), stairs));
  each('lift', (lift) => {
    const [a, b, c, d] = lift.region[0];
    trace(lift).fill(colours.floor).stroke(colours.wall, 1);
    pen.outline([[a, c]], false).stroke(`${colours.wall}88`, 1);
    pen.outline([[b, d]], false).stroke(`${colours.wall}88`, 1);
  });
  each('hazard', (hazard) => trace(hazard).fill(`${colours.danger}33`).stroke(colours.danger, 1.5, [6, 4]));
  each('exit', (exit) => trace(exit).fill(colours.exit).stroke(`${colours.wall}aa`, 1));
  each('door', (door) => {
    if (shut.includes(door.handle!)) trace(door).fill(colours.danger).stroke(colours.danger, 3);
    else trace(door).fill(`${colours.door}30`).stroke(colours.door, 1.25);
  });
  each('object', (object) => {
    const alpha = object.isFlat && object.region.length > 0 ? '77' : '';
    trace(object).fill((object.serves ? colours.serving : colours.solid) + alpha);
    pen.stroke(object.serves ? `${colours.accent}bb` : `${colours.wall}99`, 1);
    if (hasGrid && object.facing) front(pen, object, object.facing);
  });
  if (hasGrid) each('stairs', (stairs) => stairs.facing && front(pen, stairs, stairs.facing));
}
