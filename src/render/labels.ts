// Names on the plan, each where it hides no other, and the scale.
import { boundsOf, contains, edgesOf, type Box, type Point, type Region } from '../engine/core/geometry/region.ts';
import { overlap, roundLength, viewBox } from './camera.ts';
import { dotRadius } from './ground.ts';
import { FONT, type Palette } from './palette.ts';
import type { Pen } from './pen.ts';
import type { Role, Thing } from './plan.ts';

/** More names would hide the plan; they appear on zooming in. */
const [FEWEST_LABELS, MOST_LABELS] = [12, 200];
const [LINE, MOST_WALLS] = [13, 1000];
const ORDER: Role[] = [
  'counting line',
  'exit',
  'hazard',
  'entrance',
  'object',
  'stairs',
  'lift',
  'measuring area',
  'area',
  'door',
];
/** Where there are too many names, those of each group in turn are left out. */
const DISPENSABLE: Role[][] = [['door'], ['object'], ['area', 'entrance'], ['stairs', 'lift'], ORDER];

function pixelBox(pen: Pen, { box, region }: Thing): Box {
  const reach = region.length > 0 ? 0 : dotRadius(pen);
  const [low, high] = [pen.pixelOf({ x: box.minX, y: box.maxY }), pen.pixelOf({ x: box.maxX, y: box.minY })];
  return { minX: low.x - reach, minY: low.y - reach, maxX: high.x + reach, maxY: high.y + reach };
}

const isRoomy = ({ role }: Pick<Thing, 'role'>): boolean => role.endsWith('area') || role === 'entrance';

/** The best first. `outline` is the thing's own, in pixels. */
function placesBy({ minX, minY, maxX, maxY }: Box, outline: Region, width: number, role: Role): Box[] {
  const [x, y, across, down] = [(minX + maxX) / 2, (minY + maxY) / 2, width / 2 + 6, LINE / 2 + 5];
  const corners = [minY + down + 2, maxY - down - 2].flatMap((row) => [
    [minX + across + 2, row],
    [maxX - across - 2, row],
  ]);
  // The corners of a slanting area's bounds lie far outside it.
  const ownCorners = isRoomy({ role }) ? corners.filter(([u, v]) => contains(outline, u, v)) : [];
  // The middle of its bounds may lie outside a shape that bends.
  const middle = [0.5, 0.1, 0.9]
    .flatMap((row) => [0.5, 0.1, 0.9].map((column) => [minX + column * (maxX - minX), minY + row * (maxY - minY)]))
    .find(([u, v]) => contains(outline, u, v)) ?? [x, y];
  const inside =
    role !== 'counting line' && maxX - minX > width + 2 && maxY - minY > LINE - 3 ? [...ownCorners, middle] : [];
  const beside = [
    [x, minY - down],
    [x, maxY + down],
    [maxX + across, y],
    [minX - across, y],
    [x, maxY + down + 4],
  ];
  // Beside an area, its name would seem to be that of the next room.
  return [...inside, ...(role === 'area' ? [[x, y]] : beside)].map(([cx, cy]) => {
    return { minX: cx - width / 2, minY: cy - LINE / 2, maxX: cx + width / 2, maxY: cy + LINE / 2 };
  });
}

function inkFor({ role }: Thing, colours: Palette): string {
  if (role === 'counting line' || role === 'measuring area') return colours.measure;
  return role === 'entrance' ? colours.spawn : role === 'area' ? colours.muted : colours.ink;
}

/** `things` are those of one floor. */
export function paintLabels(pen: Pen, things: Thing[]): void {
  const { context, colours, camera } = pen;
  const view = viewBox(camera);
  let named = things.filter(({ role, box }) => ORDER.includes(role) && overlap(box, view));
  const most = Math.min(MOST_LABELS, FEWEST_LABELS + 2 * camera.scale ** 2);
  for (const roles of DISPENSABLE) if (named.length > most) named = named.filter(({ role }) => !roles.includes(role));
  const taken = new Map<unknown, Box>(
    named.filter((thing) => !isRoomy(thing)).map((thing) => [thing, pixelBox(pen, thing)]),
  );
  const edges = things.flatMap(({ role, region }) => (role === 'floor' || role === 'wall' ? edgesOf(region) : []));
  const walls = edges.slice(0, MOST_WALLS).map((edge) => boundsOf([edge.map((end) => pen.pixelOf(end))]));
  Object.assign(context, { textAlign: 'left', textBaseline: 'middle', lineWidth: 3 });
  context.setLineDash([]);
  for (const thing of named.toSorted((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role))) {
    const name = thing.name.length > 32 ? `${thing.name.slice(0, 31)}…` : thing.name;
    const text =
      thing.role === 'area' ? name.toUpperCase() : thing.role === 'exit' && thing.isShut ? `${name} (shut)` : name;
    const outline = thing.region.map((ring) => ring.map((point) => pen.pixelOf(point)));
    context.font = `${thing.role === 'area' ? '600 9.5px' : '500 11px'} ${FONT}`;
    context.letterSpacing = thing.role === 'area' ? '0.6px' : '0px';
    const free = placesBy(pixelBox(pen, thing), outline, context.measureText(text).width, thing.role).filter(
      (box) =>
        box.minX >= 0 &&
        box.minY >= 0 &&
        box.maxY <= camera.height &&
        box.maxX <= camera.width &&
        ![...taken].some(([owner, other]) => owner !== thing && overlap(box, other)),
    );
    const place = free.find((box) => !walls.some((wall) => overlap(box, wall))) ?? free[0];
    if (!place) continue;
    taken.set(place, place);
    const isOnIt = thing.role === 'object' && overlap(place, pixelBox(pen, thing));
    context.strokeStyle = `${colours.floor}${isOnIt ? '00' : 'dd'}`;
    context.strokeText(text, place.minX, place.minY + LINE / 2);
    context.fillStyle = inkFor(thing, colours);
    context.fillText(text, place.minX, place.minY + LINE / 2);
  }
  context.letterSpacing = '0px';
}

/** A bar of a round length, which ends on the right at the given pixel. */
export function paintScale(pen: Pen, { x: right, y }: Point): void {
  const { context, camera, colours } = pen;
  const metres = roundLength(camera, 36);
  const left = right - metres * camera.scale;
  context.beginPath();
  for (const [x, up] of [
    [left, 4],
    [left, 0],
    [right, 0],
    [right, 4],
  ])
    context.lineTo(x, y - up);
  pen.stroke(colours.muted, 1);
  Object.assign(context, {
    font: `11px ${FONT}`,
    textAlign: 'right',
    textBaseline: 'middle',
    fillStyle: colours.muted,
  });
  context.fillText(`${metres} m`, left - 6, y - 2);
}
