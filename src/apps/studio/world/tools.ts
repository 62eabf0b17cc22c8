// The drawing tools: what each makes of the points that it is given.
import { Armchair, BrickWall, DoorOpen, LogIn, LogOut, Ruler, Square, SquareDashed, SquarePlus } from 'lucide-react';
import { readQuantity } from '../../../format.ts';
import { along, directionTo, distance, strip, type Point, type Region } from '../../../geometry.ts';
import { ROOM_USES } from '../../../plans.ts';
import { useRun } from '../run/state.ts';
import { shownPlan } from '../shell/shown-plan.ts';
import { notify, select, setView } from '../shell/view.ts';
import { zoomToFit } from '../shell/zooming.ts';
import { edit, freeName, type Part } from '../text/part.ts';
import { addItem, takenNames } from './arranging.ts';
import { CLIMBING_TOOLS } from './climbing-tools.ts';
import { cutGap, layFloor } from './gaps.ts';
import { crowdParts, type Draft } from './items.ts';
import { openingAt } from './openings.ts';
import { PLACE_TOOLS } from './place-tools.ts';
import { rescale, widthOf } from './rescaling.ts';
import { writtenShape } from './shapes.ts';
import { askName, boxRound, outline, OUTLINE_HINT, type Tool } from './tool.ts';

/** Metres. */
const [WALL, DOOR, EXIT] = [0.2, 1, 1.6];
const COMMON_NAMES =
  'bench,coffee machine,vending machine,toilet,ATM,sofa,chair,drinking fountain,snack bar,arcade machine,table,plant';

/** It overshoots its ends by half its thickness, so that two walls make a full corner. */
function wallBetween([a, b = a]: Point[]): Region {
  const ahead = directionTo(a, b);
  return distance(a, b) > 0 ? strip(along(a, ahead, -WALL / 2), along(b, ahead, WALL / 2), WALL) : [];
}

const footprint = (points: Point[]): Region => (points.length > 1 ? outline(points) : boxRound(points[0], 1.2, 0.6));

export function askObjectName(region: Region): Promise<string | undefined> {
  const { kinds = [], inferred = [] } = useRun.getState().resolution?.world ?? {};
  const own = kinds.filter((kind) => !inferred.some((inference) => inference.synset && inference.kind === kind));
  return askName(region, 'Name of the object', [...new Set([...own, ...COMMON_NAMES.split(',')])]);
}

function addObject(draft: Draft, name: string, kind: string | undefined, region: Region): Part {
  const value = { name: freeName(name, takenNames(draft)), ...(kind && { kind }), shape: writtenShape([region]) };
  return addItem(draft, 'objects', value);
}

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
      const name = await askName(region, 'Name of the area', ['entrance', ...ROOM_USES]);
      if (name) select(addItem(draft, 'areas', writtenShape([region]), freeName(name, takenNames(draft))));
    },
  },
  ...CLIMBING_TOOLS,
  ...PLACE_TOOLS,
  {
    name: 'Scale',
    key: 'x',
    icon: Ruler,
    modes: ['world'],
    hint: 'Drag along something whose length you know, and type that length. The whole plan is scaled to fit.',
    clicks: 'two',
    region: ([from, to]) => (to && distance(from, to) > 0 ? strip(from, to, 0.05) : []),
    async finish(region, [from, to], draft) {
      if (draft.isUneven && !draft.hasPlanFile)
        return notify('This ground is a navmesh. Import its level again at the real width.');
      const typed = await askName(region, 'Its real length, such as 4.5 m', []);
      const { value = 0, dimension = 'length' } = readQuantity(typed ?? '') ?? {};
      if (typed === undefined) return;
      if (!(value > 0) || dimension !== 'length') return notify('Give a length, such as 4.5 m.');
      rescale(draft, `${(widthOf(shownPlan().things) * value) / distance(from, to)} m`);
      setView({ tool: 'select' });
      zoomToFit();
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
