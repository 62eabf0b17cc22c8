// The gaps that doors stand in: cutting one in a wall, and taking it along when its door moves.
import {
  along,
  areaOf,
  boundsOf,
  directionTo,
  distance,
  intersect,
  leftOf,
  midpoint,
  piecesOf,
  regionOf,
  simplified,
  strip,
  subtract,
  unite,
  type Point,
  type Region,
  type Segment,
} from '../../../geometry.ts';
import { covers } from '../../../render.ts';
import { changed } from '../text/data.ts';
import { edit, Part } from '../text/part.ts';
import { editedDraft, floorIndex, obstaclesOf, type Draft, type Item } from './items.ts';
import { depthOfWall, opennessAmong, OVERCUT } from './openings.ts';
import { redrawn, shapeOf, writtenShape } from './shapes.ts';

/** Metres. Where a slanting wall is mended, steps smaller than this are smoothed away. */
const SEAM = 0.006;
const HERE = { x: 0, y: 0 };
const regionIn = ({ shape }: Item): Region => regionOf(shapeOf(shape!)!, HERE);
const inView = (draft: Draft): Item[] => draft.things.filter(({ floors }) => floors[0] === floorIndex(draft));

/** Pieces of wall are always written in this order, so that each keeps its row of the text, and its comment. */
function fromSouthWest(a: Region, b: Region): number {
  const [one, other] = [a, b].map(boundsOf);
  return one.minX + one.minY - other.minX - other.minY;
}

function changeFloor(draft: Draft, change: (old: Region) => Region): void {
  const floor = inView(draft).find(({ role }) => role === 'floor');
  const old = floor ? regionIn(floor) : [];
  const next = change(old);
  const walkable = draft.floors[floorIndex(draft)].part.at('walkable');
  if (Math.abs(areaOf(next) - areaOf(old)) > 1e-6) walkable.set(redrawn(walkable, piecesOf(next)));
}

/** Adds to the floor in view. */
export const layFloor = (draft: Draft, added: Region): void =>
  changeFloor(draft, (old) => unite([old, regionOf([added], HERE)]));

/** Later rows go first, so that the numbers of the others hold. */
function removeRows(rows: Part[]): void {
  for (const row of rows.toSorted((a, b) => Number(b.name) - Number(a.name))) row.set(undefined);
}

/** The floor or the world whose `obstacles` a wall is among. */
const holderOf = ({ part: { file, path } }: Item): Part =>
  Part.of(file).at(...path.slice(0, typeof path.at(-1) === 'number' ? -2 : -1));

/** Takes a gap out of the walls that it crosses, and lays floor in it. New pieces of wall take the `vacant` rows, and the rest of those go. */
export function cutGap(draft: Draft, gap: Region, vacant: Part[] = []): void {
  const cut = regionOf([gap], HERE);
  const walls = inView(draft).filter((item) => item.role === 'wall' && intersect(regionIn(item), cut).length > 0);
  for (const wall of walls.toReversed()) {
    const pieces = piecesOf(subtract(regionIn(wall), [cut])).toSorted(fromSouthWest);
    const inRow = (shape: unknown): unknown =>
      changed(wall.part.value, wall.shape!.path.slice(wall.part.path.length), () => shape);
    const [first, ...others] = pieces.map((piece, i) =>
      i === 0 ? inRow(redrawn(wall.shape!, [piece])) : structuredClone(inRow(writtenShape([piece]))),
    );
    wall.part.set(first ?? null);
    if (!first) vacant.push(wall.part);
    for (const other of others) {
      if (vacant.length > 0) vacant.shift()!.set(other);
      else obstaclesOf(holderOf(wall)).append(other);
    }
  }
  removeRows(vacant);
  if (!draft.hasPlanFile && !draft.isUneven) layFloor(draft, gap);
}

/** From one post to the other, if the door has four corners. */
function lineOf({ region: [corners = []] }: Item): Segment | undefined {
  if (corners.length !== 4) return undefined;
  const [a, b, c, d] = corners;
  return distance(a, b) > distance(b, c) ? [midpoint(d, a), midpoint(b, c)] : [midpoint(a, b), midpoint(c, d)];
}

/** How far a wall reaches to the left and the right of a point in it, if there is floor on both sides. */
function wallAt(draft: Draft, at: Point, [from, to]: Segment): [left: number, right: number] | undefined {
  const isOpen = opennessAmong(inView(draft), at);
  const [left, right] = [directionTo(from, to), directionTo(to, from)].map((way) =>
    depthOfWall(isOpen, at, leftOf(way)),
  );
  return left !== undefined && right !== undefined && left + right > 0 ? [left, right] : undefined;
}

function stripAlong([from, to]: Segment, left: number, right: number): Region {
  const aside = (end: Point): Point => along(end, leftOf(directionTo(from, to)), (left - right) / 2);
  return strip(aside(from), aside(to), left + right);
}

/** Walls up the gap that a door fills. Two pieces of wall become one, and this gives the row that is left vacant. */
function closeGap(draft: Draft, line: Segment): Part[] {
  const ahead = directionTo(...line);
  const posts: Segment = [along(line[0], ahead, -OVERCUT), along(line[1], ahead, OVERCUT)];
  // A door across a corridor has no wall that runs on in line with it.
  const inLine = posts.filter((post) => wallAt(draft, post, line));
  if (inLine.length === 0 || posts.some((post) => opennessAmong(inView(draft), post)(post))) return [];
  const patch = regionOf([stripAlong(posts, ...wallAt(draft, inLine[0], line)!)], HERE);
  const walls = inView(draft)
    .filter((item) => item.role === 'wall' && inLine.some((post) => covers(item, post)))
    .sort((a, b) => fromSouthWest(a.region, b.region));
  if (walls.length === 0) changeFloor(draft, (old) => subtract(old, [patch]));
  else
    walls[0].shape!.set(redrawn(walls[0].shape!, piecesOf(simplified(unite([patch, ...walls.map(regionIn)]), SEAM))));
  const vacant = walls.slice(1).map(({ part }) => part);
  for (const row of vacant) row.set(null);
  return vacant;
}

function openGap(draft: Draft, line: Segment, vacant: Part[]): void {
  const wall = wallAt(draft, midpoint(...line), line);
  if (wall) cutGap(draft, stripAlong(line, wall[0] + OVERCUT, wall[1] + OVERCUT), vacant);
  else removeRows(vacant);
}

/** Makes changes to some items. If they are one door, its old gap is closed, and a gap is cut where it now meets a wall. */
export function takingGap([door, ...others]: Item[], changes: () => void, gesture?: string): void {
  const before = door?.role === 'door' && others.length === 0 ? lineOf(door) : undefined;
  edit(() => {
    changes();
    const moved = before && editedDraft().things.find(({ key }) => key === door.key);
    const after = moved && lineOf(moved);
    if (!before || !after || after.every((post, i) => distance(post, before[i]) === 0)) return;
    const vacant = closeGap(editedDraft(), before);
    openGap(editedDraft(), after, vacant);
  }, gesture);
}
