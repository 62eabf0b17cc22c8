// What is drawn of a run besides its people: density, smoke, traces, routes, queues and counts.
import { along, directionTo, type Point } from '../../../geometry.ts';
import type { Layout } from '../../../index.ts';
import { middleOf, paintHeat, paintTraces, Pen, regionOfRings, type Thing } from '../../../render.ts';
import { lengthOfTime } from '../../../report.ts';
import type { Frame, Insight, PersonAccount, Polyline } from '../engine/frame.ts';
import type { Colours } from '../shell/look.ts';
import type { ViewState } from '../shell/view.ts';
import { paintCrowding } from './crowding.ts';
import { paintDensity } from './density.ts';

/** Metres. Walls do not cut these cones, so only their first part is drawn. */
const CONE_SHOWN = 4;

function paintCone(
  pen: Pen,
  { x, y, direction, angle, length }: NonNullable<Frame['cones']>[number],
  { origin }: Frame,
): void {
  const { context, camera, colours } = pen;
  const eye = pen.pixelOf({ x: x + origin[0], y: y + origin[1] });
  const reach = Math.min(length, CONE_SHOWN) * camera.scale;
  const fading = context.createRadialGradient(eye.x, eye.y, 0, eye.x, eye.y, reach);
  fading.addColorStop(0, `${colours.exit}77`);
  fading.addColorStop(1, `${colours.exit}08`);
  context.beginPath();
  context.moveTo(eye.x, eye.y);
  context.arc(eye.x, eye.y, reach, -direction - angle / 2, -direction + angle / 2);
  context.fillStyle = fading;
  context.fill();
}

/** What the chosen person can see, and what they believe to be where. */
export function paintSight(pen: Pen, { outline, beliefs }: NonNullable<PersonAccount['sight']>, floor: number): void {
  const { exit, ink } = pen.colours;
  pen
    .outline(regionOfRings([outline]))
    .fill(`${exit}1c`)
    .stroke(`${exit}99`, 1);
  const believed = beliefs.filter((belief) => belief.floor === floor).map(({ at: [x, y] }) => ({ x, y }));
  pen.dots(believed, 7).stroke(ink, 1.25, [2, 3]);
}

export function paintSmoke(pen: Pen<Colours>, smoke: NonNullable<Frame['smoke']>, things: Thing[]): void {
  const { context, camera, colours } = pen;
  pen
    .outline(things.flatMap(({ role, region }) => (role === 'floor' ? region : [])))
    .within(() => paintHeat(new Pen(context, camera, { ...colours, heat: colours.smoke }), smoke));
}

export function paintLayers(
  pen: Pen,
  frame: Frame,
  layout: Layout,
  things: Thing[],
  { layers, floor, person }: ViewState,
): void {
  const { colours } = pen;
  const pointsOf = (line: Polyline): Point[] =>
    Array.from({ length: line.length / 2 }, (_, i) => ({
      x: line[2 * i] + frame.origin[0],
      y: line[2 * i + 1] + frame.origin[1],
    }));

  const ground = things.filter(({ role, isFlat }) => role === 'floor' || (role === 'object' && !isFlat));
  if (layers.service) paintCrowding(pen, frame, layout, floor);
  if (layers.density || frame.cones) {
    pen.outline(ground.flatMap(({ region }) => region)).within(() => {
      if (layers.density) paintDensity(pen, frame, floor);
      for (const cone of frame.cones ?? []) paintCone(pen, cone, frame);
    });
  }
  paintTraces(pen, frame.traces ?? [], { x: frame.origin[0], y: frame.origin[1] });
  for (const { id, line } of frame.routes ?? []) {
    const [points, colour] = [pointsOf(line), id === person ? colours.accent : `${colours.accent}66`];
    pen.outline([points], false).stroke(colour, id === person ? 2 : 1, [4, 4]);
    pen.dots(points.slice(-1), id === person ? 3.5 : 2).fill(colour);
  }
  for (const { line } of frame.queues ?? [])
    pen
      .outline([pointsOf(line).slice(1)], false)
      .stroke(`${colours.activities[2]}40`, Math.max(11, 0.75 * pen.camera.scale));
}

export function paintRoomCounts(pen: Pen, rooms: Insight['rooms'], things: Thing[]): void {
  const counts = new Map(rooms.map(({ handle, people }) => [handle, people.length]));
  for (const room of things.filter(({ handle }) => counts.has(handle!)))
    pen.badge(String(counts.get(room.handle!)), pen.pixelOf(middleOf(room)), pen.colours.area);
}

/** How many wait: behind the end of each queue, and over each door or lift with the time for which its first has. */
export function paintQueueLengths(pen: Pen, { queues = [], backlogs = [], origin }: Frame): void {
  for (const { at, length, wait } of backlogs.filter((backlog) => backlog.wait >= 2)) {
    const { x, y } = pen.pixelOf(at);
    pen.badge(
      `${length} waiting · ${lengthOfTime(Math.round(wait))}`,
      { x, y: y - 14 },
      pen.colours.activities[2],
      '#1d232b',
    );
  }
  for (const { length, line } of queues.filter((queue) => queue.length > 1)) {
    const [before, last] = [-4, -2].map((i) =>
      pen.pixelOf({ x: line.at(i)! + origin[0], y: line.at(i + 1)! + origin[1] }),
    );
    const beyond = along(last, directionTo(before, last), 12 + 0.3 * pen.camera.scale);
    pen.badge(String(length), beyond, pen.colours.activities[2], '#1d232b');
  }
}
