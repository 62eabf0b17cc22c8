// Names on the plan, each where it hides no other, and the scale.
import { boundsOf, edgesOf, type Box } from '../../../engine/core/geometry/region.ts';
import { FONT } from '../shell/look.ts';
import { overlap, roundLength, viewBox } from './camera.ts';
import { dotRadius } from './ground.ts';
import type { Pen } from './pen.ts';
import type { Role, Thing } from './things.ts';

/** More names would hide the plan; they appear on zooming in. */
const [FEWEST_LABELS, MOST_LABELS] = [12, 200];
const [LINE, MOST_WALLS] = [13, 1000];
const ORDER: Role[] = ['exit', 'hazard', 'entrance', 'object', 'stairs', 'lift', 'area', 'door'];

function pixelBox(pen: Pen, { box, region }: Thing): Box {
  const reach = region.length > 0 ? 0 : dotRadius(pen);
  const [low, high] = [pen.pixelOf({ x: box.minX, y: box.maxY }), pen.pixelOf({ x: box.maxX, y: box.minY })];
  return { minX: low.x - reach, minY: low.y - reach, maxX: high.x + reach, maxY: high.y + reach };
}

const isRoomy = ({ role }: Pick<Thing, 'role'>): boolean => role === 'area' || role === 'entrance';

/** The best first. */
function placesBy({ minX, minY, maxX, maxY }: Box, width: number, role: Role): Box[] {
  const [x, y, across, down] = [(minX + maxX) / 2, (minY + maxY) / 2, width / 2 + 6, LINE / 2 + 5];
  const corners = [minY + down + 2, maxY - down - 2].flatMap((row) => [
    [minX + across + 2, row],
    [maxX - across - 2, row],
  ]);
  const inside =
    maxX - minX > width + 2 && maxY - minY > LINE - 3 ? [...(isRoomy({ role }) ? corners : []), [x, y]] : [];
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

export function paintLabels(pen: Pen, things: Thing[]): void {
  const { context, colours, camera } = pen;
  const view = viewBox(camera);
  const visible = things.filter(({ role, box }) => ORDER.includes(role) && overlap(box, view));
  const most = Math.min(MOST_LABELS, FEWEST_LABELS + 2 * camera.scale ** 2);
  const named = [visible, visible.filter(({ role }) => role === 'exit'), []].find(({ length }) => length <= most)!;
  const taken = new Map<unknown, Box>(
    named.filter((thing) => !isRoomy(thing)).map((thing) => [thing, pixelBox(pen, thing)]),
  );
  const edges = things.flatMap(({ role, region }) => (role === 'floor' || role === 'wall' ? edgesOf(region) : []));
  const walls = edges.slice(0, MOST_WALLS).map((edge) => boundsOf([edge.map((end) => pen.pixelOf(end))]));
  Object.assign(context, { textAlign: 'left', textBaseline: 'middle', lineWidth: 3 });
  context.setLineDash([]);
  for (const thing of named.toSorted((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role))) {
    const name = thing.name.length > 32 ? `${thing.name.slice(0, 31)}…` : thing.name;
    const text = thing.role === 'area' ? name.toUpperCase() : name;
    context.font = `${thing.role === 'area' ? '600 9.5px' : '500 11px'} ${FONT}`;
    context.letterSpacing = thing.role === 'area' ? '0.6px' : '0px';
    const free = placesBy(pixelBox(pen, thing), context.measureText(text).width, thing.role).filter(
      (box) =>
        box.minX >= 0 &&
        box.maxX <= camera.width &&
        ![...taken].some(([owner, other]) => owner !== thing && overlap(box, other)),
    );
    const place = free.find((box) => !walls.some((wall) => overlap(box, wall))) ?? free[0];
    if (!place) continue;
    taken.set(place, place);
    const isOnIt = thing.role === 'object' && overlap(place, pixelBox(pen, thing));
    context.strokeStyle = `${colours.floor}${isOnIt ? '00' : 'aa'}`;
    context.strokeText(text, place.minX, place.minY + LINE / 2);
    context.fillStyle = thing.role === 'entrance' ? colours.spawn : thing.role === 'area' ? colours.muted : colours.ink;
    context.fillText(text, place.minX, place.minY + LINE / 2);
  }
  context.letterSpacing = '0px';
}

export function paintScale(pen: Pen): void {
  const { context, camera, colours } = pen;
  const metres = roundLength(camera, 28);
  const [right, y] = [camera.width - 132, camera.height - 24];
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
