// The drawing tools: what each makes of the points that it is given.
import {
  Armchair,
  ArrowUpDown,
  BrickWall,
  DoorOpen,
  LogIn,
  LogOut,
  Square,
  SquareDashed,
  SquarePlus,
  createLucideIcon,
  type LucideIcon,
} from 'lucide-react';
import {
  along,
  areaOf,
  boundsOf,
  centreOf,
  directionTo,
  distance,
  strip,
  type Point,
  type Region,
} from '../../../geometry.ts';
import type { Thing } from '../../../render.ts';
import { useNaming } from '../plan/hand.ts';
import { useRun } from '../run/state.ts';
import { notify, select, setView, type Mode } from '../shell/view.ts';
import { edit, freeName, type Part } from '../text/part.ts';
import { addItem, takenNames } from './arranging.ts';
import { cutGap, layFloor } from './gaps.ts';
import { crowdParts, floorIndex, type Draft } from './items.ts';
import { openingAt } from './openings.ts';
import { rectangle, writtenPoint, writtenShape } from './shapes.ts';

export interface Tool {
  name: string;
  key: string;
  icon: LucideIcon;
  modes: Mode[];
  hint: string;
  /** Said when the points make nothing. */
  miss?: string;
  /** What clicks do. A drag always gives two points. */
  clicks: 'one' | 'two' | 'chain' | 'outline';
  /** `things` are those on the floor in view. */
  region(points: Point[], things: Thing[]): Region;
  finish(region: Region, points: Point[], draft: Draft, things: Thing[]): void | Promise<void>;
}

/** Metres. */
const [WALL, DOOR, EXIT, STOREY] = [0.2, 1, 1.6, 3.5];
const COMMON_NAMES =
  'bench,coffee machine,vending machine,toilet,ATM,sofa,chair,drinking fountain,snack bar,arcade machine,table,plant';

const outline = (points: Point[]): Region => [points.length === 2 ? rectangle(points[0], points[1]) : points];

const boxRound = ({ x, y }: Point, width: number, height: number): Region => [
  rectangle({ x: x - width / 2, y: y - height / 2 }, { x: x + width / 2, y: y + height / 2 }),
];

/** It overshoots its ends by half its thickness, so that two walls make a full corner. */
function wallBetween([a, b = a]: Point[]): Region {
  const ahead = directionTo(a, b);
  return distance(a, b) > 0 ? strip(along(a, ahead, -WALL / 2), along(b, ahead, WALL / 2), WALL) : [];
}

const footprint = (points: Point[]): Region => (points.length > 1 ? outline(points) : boxRound(points[0], 1.2, 0.6));

export const hasSize = (region: Region): boolean => Math.abs(areaOf(region)) > 1e-3;

const askName = (region: Region, label: string, suggestions: string[]): Promise<string | undefined> =>
  new Promise((finish) =>
    useNaming.setState({ naming: { at: centreOf(boundsOf(region)), label, suggestions, finish } }),
  );

export function askObjectName(region: Region): Promise<string | undefined> {
  const { kinds = [], inferred = [] } = useRun.getState().resolution?.world ?? {};
  const own = kinds.filter((kind) => !inferred.some((inference) => inference.synset && inference.kind === kind));
  return askName(region, 'Name of the object', [...new Set([...own, ...COMMON_NAMES.split(',')])]);
}

function addObject(draft: Draft, name: string, kind: string | undefined, region: Region): Part {
  const value = { name: freeName(name, takenNames(draft)), ...(kind && { kind }), shape: writtenShape([region]) };
  return addItem(draft, 'objects', value);
}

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

const OUTLINE_HINT = 'Drag a rectangle, or click each corner and then the first again.';

export const TOOLS: Tool[] = [
  {
    name: 'Floor',
    key: 'f',
    icon: SquarePlus,
    modes: ['world'],
    hint: `${OUTLINE_HINT} It adds to the floor.`,
    clicks: 'outline',
    region: outline,
    finish: (region, _, draft) =>
      draft.isUneven
        ? notify('This ground is a navmesh. Change the level that it comes from, or draw obstacles on it.')
        : layFloor(draft, region),
  },
  {
    name: 'Wall',
    key: 'w',
    icon: BrickWall,
    modes: ['world'],
    hint: 'Drag a wall, or click from corner to corner. Shift keeps it straight, and Esc ends it.',
    clicks: 'chain',
    region: wallBetween,
    finish: (region, _, draft) => void addItem(draft, 'obstacles', writtenShape([region])),
  },
  {
    name: 'Obstacle',
    key: 'b',
    icon: Square,
    modes: ['world'],
    hint: `${OUTLINE_HINT} Nobody can walk there.`,
    clicks: 'outline',
    region: outline,
    finish: (region, _, draft) => void addItem(draft, 'obstacles', writtenShape([region])),
  },
  {
    name: 'Door',
    key: 'd',
    icon: DoorOpen,
    modes: ['world'],
    hint: 'Click a wall to cut a door in it, or drag across a gap.',
    miss: 'A door needs a wall with floor on both sides: click on one, or drag across a gap. For a way out, use the Exit tool.',
    clicks: 'one',
    region: (points, things) =>
      points.length > 1 ? strip(points[0], points[1], WALL) : (openingAt(things, points[0], DOOR)?.doorway ?? []),
    finish(region, points, draft, things) {
      const [from, to] = points;
      const gap = to ? strip(from, to, 2 * WALL + 0.1) : openingAt(things, from, DOOR)!.gap!;
      edit(() => {
        cutGap(draft, gap);
        select(addObject(draft, 'door', 'door', region));
      });
    },
  },
  {
    name: 'Exit',
    key: 'e',
    icon: LogOut,
    modes: ['world'],
    hint: 'Click by an outer wall, or drag a rectangle. People leave by stepping in.',
    clicks: 'one',
    region: (points, things) =>
      points.length > 1
        ? outline(points)
        : (openingAt(things, points[0], EXIT)?.threshold ?? boxRound(points[0], 1, 1)),
    finish: (region, _, draft) => select(addObject(draft, 'exit', 'exit', region)),
  },
  {
    name: 'Object',
    key: 'o',
    icon: Armchair,
    modes: ['world'],
    hint: 'Click or drag where it stands, and type what it is. Its services come from its name.',
    clicks: 'one',
    region: footprint,
    async finish(region, _, draft) {
      const name = await askObjectName(region);
      const kind = useRun.getState().resolution?.world?.kinds.find((own) => own.toLowerCase() === name?.toLowerCase());
      const isOwn = kind !== undefined && draft.world.at('kinds', kind).exists;
      if (name) select(addObject(draft, name, isOwn ? kind : undefined, region));
    },
  },
  {
    name: 'Area',
    key: 'a',
    icon: SquareDashed,
    modes: ['world'],
    hint: `${OUTLINE_HINT} Then name it.`,
    clicks: 'outline',
    region: outline,
    async finish(region, _, draft) {
      const name = await askName(region, 'Name of the area', ['entrance']);
      if (name) select(addItem(draft, 'areas', writtenShape([region]), freeName(name, takenNames(draft))));
    },
  },
  {
    name: 'Stairs',
    key: 's',
    icon: createLucideIcon('stairs', [['path', { d: 'M3 20h5v-5h5v-5h5V5h3', key: 'steps' }]]),
    modes: ['world'],
    hint: 'Drag from the foot to the head. They lead to the next floor up, which is made if there is none.',
    clicks: 'two',
    region: ([from, to]) => (to && distance(from, to) > 0 ? strip(from, to, 1.5) : []),
    finish(_, [foot, head], draft) {
      const here = draft.floors[floorIndex(draft)];
      const [above] = draft.floors
        .filter(({ elevation }) => elevation > here.elevation)
        .sort((a, b) => a.elevation - b.elevation);
      if (!above && !here.part.at('walkable').exists)
        return notify('There is no floor above. Add one under "floors" in the text.');
      const taken = draft.things.map((thing) => thing.name);
      const name = freeName('stairs', taken);
      edit(() => {
        const to = { floor: above?.name ?? addFloor(draft), at: writtenPoint(head) };
        select(addItem(draft, 'stairs', { name, from: { floor: here.name, at: writtenPoint(foot) }, to }));
      });
    },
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
  {
    name: 'Entrance',
    key: 'n',
    icon: LogIn,
    modes: ['crowd'],
    hint: `${OUTLINE_HINT} This crowd comes in there.`,
    clicks: 'outline',
    region: outline,
    finish(region, _, draft) {
      if (crowdParts().length === 0) return notify('Add a crowd first.');
      select(addItem(draft, 'spawn', { area: writtenShape([region]), rate: '6/min', arrivals: 'poisson' }));
      setView({ tool: 'select' });
    },
  },
];
