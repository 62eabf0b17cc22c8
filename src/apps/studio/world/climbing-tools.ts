// The tools that join floors: stairs, ramps and lifts.
import { ArrowUpDown, createLucideIcon, TriangleRight } from 'lucide-react';
import { distance, type Point, type Region } from '../../../geometry.ts';
import { notify, select } from '../shell/view.ts';
import { edit, freeName } from '../text/part.ts';
import { addItem } from './arranging.ts';
import { flightAlong } from './flights.ts';
import { floorIndex, type Draft } from './items.ts';
import { writtenPoint } from './shapes.ts';
import { boxRound, type Tool } from './tool.ts';

/** Metres. */
const [STOREY, WIDTH] = [3.5, 1.5];

/** With the same outline as the floor in view. Gives its name. */
export function addFloor(draft: Draft): string {
  const { world, floors } = draft;
  const name = freeName(
    ['first', 'second', 'third'][floors.length - 1] ?? `floor ${floors.length}`,
    floors.map((floor) => floor.name),
  );
  const elevation = Math.max(...floors.map((floor) => floor.elevation)) + STOREY;
  world
    .at('floors', name)
    .set({ elevation, walkable: structuredClone(floors[floorIndex(draft)].part.at('walkable').value) });
  return name;
}

function flightRegion(points: Point[]): Region {
  const line = points.filter((point, i) => i === 0 || distance(point, points[i - 1]) > 0);
  return line.length > 1 ? flightAlong(line, WIDTH).region : [];
}

/** From the floor in view to the next one up. */
function addFlight(draft: Draft, [foot, ...turns]: Point[], isRamp: boolean): void {
  const here = draft.floors[floorIndex(draft)];
  const [above] = draft.floors
    .filter(({ elevation }) => elevation > here.elevation)
    .sort((a, b) => a.elevation - b.elevation);
  if (!above && !here.part.at('walkable').exists)
    return notify('There is no floor above. Add one under "floors" in the text.');
  const name = freeName(
    isRamp ? 'ramp' : 'stairs',
    draft.things.map((thing) => thing.name),
  );
  const head = turns.pop()!;
  edit(() => {
    const flight = {
      name,
      ...(isRamp && { ramp: true }),
      from: { floor: here.name, at: writtenPoint(foot) },
      ...(turns.length > 0 && { via: turns.map(writtenPoint) }),
      to: { floor: above?.name ?? addFloor(draft), at: writtenPoint(head) },
    };
    select(addItem(draft, 'stairs', flight));
  });
}

export const CLIMBING_TOOLS: Tool[] = [
  {
    name: 'Stairs',
    key: 's',
    icon: createLucideIcon('stairs', [['path', { d: 'M3 20h5v-5h5v-5h5V5h3', key: 'steps' }]]),
    modes: ['world'],
    hint: 'Drag from the foot to the head. They lead to the next floor up, which is made if there is none.',
    clicks: 'two',
    region: flightRegion,
    finish: (_, points, draft) => addFlight(draft, points, false),
  },
  {
    name: 'Turning stairs',
    key: 'u',
    icon: createLucideIcon('turning-stairs', [
      ['path', { d: 'M4 21V4h16v17h-6V10h-4v11zM4 13h6M4 17h6M14 13h6M14 17h6', key: 'plan' }],
    ]),
    modes: ['world'],
    hint: 'Click the foot and the middle of each landing, and then the head twice. They lead to the next floor up.',
    clicks: 'path',
    region: flightRegion,
    finish: (_, points, draft) => addFlight(draft, points, false),
  },
  {
    name: 'Ramp',
    key: 'm',
    icon: TriangleRight,
    modes: ['world'],
    hint: 'Drag from the foot to the head, or click the foot, each turn, and the head twice. Wheelchairs can take it.',
    clicks: 'path',
    region: flightRegion,
    finish: (_, points, draft) => addFlight(draft, points, true),
  },
  {
    name: 'Lift',
    key: 'l',
    icon: ArrowUpDown,
    modes: ['world'],
    hint: 'Click where its car is. It stops at every floor.',
    clicks: 'one',
    region: (points) => boxRound(points.at(-1)!, 2, 2),
    finish(_, points, draft) {
      if (draft.floors.length < 2) return notify('A lift needs a second floor: add one, or draw stairs first.');
      select(addItem(draft, 'lifts', { at: writtenPoint(points.at(-1)!) }));
    },
  },
];
