// The floor and what stands on it.
import { along, areaOf, leftOf, type Point } from '../engine/core/geometry/region.ts';
import { overlap, viewBox } from './camera.ts';
import type { Pen } from './pen.ts';
import { middleOf, type Role, type Thing } from './plan.ts';

/** Metres: how thick the walls round the floor are drawn, and about how deep a tread is. */
const [WALL, TREAD] = [0.2, 0.3];

export const dotRadius = ({ camera }: Pen): number => Math.min(6, Math.max(1.5, 0.3 * camera.scale));

/** Where they would be under four pixels apart, some are left out. */
function treads(pen: Pen, { contours = [] }: Thing): void {
  const stride = Math.ceil(4 / (TREAD * pen.camera.scale));
  pen.outline(contours.filter((_, i) => i % stride === 0).flat(), false).stroke(`${pen.colours.wall}88`, 1);
}

function arrow(pen: Pen, tip: Point, direction: Point, colour: string): void {
  const size = 4 / pen.camera.scale;
  const back = along(tip, direction, -size);
  const barbs = [along(back, leftOf(direction), size), tip, along(back, leftOf(direction), -size)];
  pen.outline([barbs], false).stroke(colour, 1.5);
}

/** A mark just outside the side that a thing faces. */
export function paintFront(pen: Pen, thing: Thing, facing: Point): void {
  const middle = middleOf(thing);
  const reaches = thing.region.flat().map(({ x, y }) => (x - middle.x) * facing.x + (y - middle.y) * facing.y);
  const reach = Math.max(dotRadius(pen) / pen.camera.scale, ...reaches) + 7 / pen.camera.scale;
  arrow(pen, along(middle, facing, reach), facing, `${pen.colours.muted}aa`);
}

const trace = (pen: Pen, { region, points }: Thing): Pen =>
  region.length > 0 ? pen.outline(region) : pen.dots(points, dotRadius(pen));

/** Gives a function that paints each thing of a role that is in view. */
function eachInView(pen: Pen, things: Thing[]): (role: Role, paint: (thing: Thing) => unknown) => void {
  const box = viewBox(pen.camera);
  const visible = things.filter((thing) => overlap(thing.box, box));
  return (role, paint) => visible.filter((thing) => thing.role === role).forEach(paint);
}

/** The floor with its walls, areas, stairs and lifts. `things` are those of one floor. */
export function paintFloor(pen: Pen, things: Thing[]): void {
  const { colours, camera, context } = pen;
  const each = eachInView(pen, things);
  const wall = 2 * Math.max(1, Math.min(WALL * camera.scale, 14));
  Object.assign(context, { lineJoin: 'miter', miterLimit: 2 });
  each('floor', ({ region, contours, ledges }) => {
    for (const ring of region) if (areaOf([ring]) > 0) pen.outline([ring]).fill(colours.obstacle);
    pen.outline(region).stroke(colours.wall, wall).fill(colours.floor);
    if (!contours || !ledges) return;
    pen.within(() => {
      pen.outline(contours.flat(), false).stroke(`${colours.area}66`, 1);
      pen.outline(ledges, false).stroke(colours.wall, 1.25);
    });
  });
  each('area', (area) => trace(pen, area).fill(`${colours.area}12`).stroke(`${colours.area}77`, 1, [4, 4]));
  each('entrance', (spawn) => trace(pen, spawn).fill(`${colours.spawn}1c`).stroke(colours.spawn, 1.25, [1, 4]));
  each('wall', (thing) =>
    trace(pen, thing)
      .fill(colours.obstacle)
      .within(() => pen.stroke(colours.wall, wall)),
  );
  context.lineJoin = 'round';
  each('stairs', (stairs) => treads(trace(pen, stairs).fill(colours.floor).stroke(colours.wall, 1), stairs));
  each('lift', (lift) => {
    const [a, b, c, d] = lift.region[0];
    trace(pen, lift).fill(colours.floor).stroke(colours.wall, 1);
    pen.outline([[a, c]], false).stroke(`${colours.wall}88`, 1);
    pen.outline([[b, d]], false).stroke(`${colours.wall}88`, 1);
  });
}

/** What stands on the floor, and the measures. `shutDoors` has the handles of those that are shut now. */
export function paintThings(pen: Pen, things: Thing[], shutDoors?: readonly number[]): void {
  const { colours } = pen;
  const each = eachInView(pen, things);
  each('hazard', (hazard) => trace(pen, hazard).fill(`${colours.hazard}44`).stroke(colours.hazard, 1.5, [6, 4]));
  each('exit', (exit) => {
    if (exit.isShut) trace(pen, exit).fill(colours.solid).stroke(colours.hazard, 2);
    else trace(pen, exit).fill(colours.exit).stroke(`${colours.wall}aa`, 1);
  });
  each('door', (door) => {
    if (shutDoors?.includes(door.handle!) ?? door.isShut)
      trace(pen, door).fill(colours.hazard).stroke(colours.hazard, 3);
    else trace(pen, door).fill(`${colours.door}30`).stroke(colours.door, 1.25);
  });
  each('object', (object) => {
    const alpha = object.isFlat && object.region.length > 0 ? '77' : '';
    trace(pen, object).fill((object.serves ? colours.serving : colours.solid) + alpha);
    pen.stroke(`${colours.wall}99`, 1);
  });
  each('measuring area', (area) => trace(pen, area).stroke(colours.measure, 1.5, [6, 4]));
  each('counting line', ({ points }) => {
    pen.outline([points], false).stroke(colours.measure, 2.5);
    pen.dots(points, 3).fill(colours.measure);
  });
}
