// The storeys of a glTF level, and the flights between them.
import { BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { along, areaOf, boundsOf, centreOf, directionTo, distance } from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import { rounded, type Brief } from '../brief.ts';
import { newLevel, type Level, type Stairs } from '../drawing.ts';
import { best, median, oblongAlong, withoutSlivers } from '../shapes.ts';
import type { Piece } from './gltf-pieces.ts';
import type { Triangle } from './gltf-scene.ts';
import { walkedGround, type Terrace } from './gltf-terraces.ts';
import { heightOf, isWalkable, planArea, shadowOf, spanOf, STEP, upwardness } from './gltf-surfaces.ts';

/** The least height of a storey, in metres, and its least floor in square metres. */
const [STOREY, SMALLEST_FLOOR] = [2, 4];

export interface Storey {
  level: Level;
  ground: Triangle[];
  /** If it names no floor, and steps or slopes lead to other heights. */
  terraces?: Terrace[];
}

const areaIn = (triangles: readonly Triangle[]): number =>
  triangles.reduce((total, triangle) => total + planArea(triangle), 0);

/** The faces that could be walked on. A floor that is one sheet counts whichever way it faces. */
export function treadsOf({ triangles, role }: Piece): Triangle[] {
  const treads = triangles.filter(isWalkable);
  return treads.length > 0 || role !== 'floor' ? treads : triangles.filter((triangle) => upwardness(triangle) < -0.9);
}

/** One flight from a piece's lowest treads to its highest, if they lead from one of the heights to another. */
export function flightOf(piece: Piece, levels: Level[]): Stairs | undefined {
  const treads = treadsOf(piece);
  const { low, high } = spanOf(treads);
  const [lower, upper] = [low, high].map((z) => best(levels, ({ elevation }) => -Math.abs(elevation - z))!);
  const isNamed = piece.role === 'stairs';
  const rising = treads.filter((tread) => heightOf(tread) > low + STEP && heightOf(tread) < high - STEP);
  const climbs =
    Math.abs(lower?.elevation - low) < 0.5 &&
    Math.abs(upper?.elevation - high) < 0.5 &&
    areaIn(rising) > 0.5 * areaIn(treads);
  if (!lower || lower === upper || !(isNamed || (climbs && !piece.name))) return undefined;
  const points = treads.flat();
  const [foot, head] = [low, high].map((z) =>
    centreOf(boundsOf([points.filter((point) => Math.abs(point.z - z) < 0.05)])),
  );
  const { middle, direction, length, width } = oblongAlong(points, directionTo(foot, head));
  if (distance(foot, head) < 0.5 || width < 0.5) return undefined;
  const [from, to] = [-0.5, 0.5].map((share, i) => ({
    level: [lower, upper][i],
    at: along(middle, direction, share * length),
  }));
  return { from, to, width: Math.min(width, 100) };
}

export const heightIn = ({ elevation }: Pick<Level, 'elevation'>): string =>
  `${rounded(Math.round(elevation * 100) / 100 + 0)} m`;

/** One storey of all that hangs together, unless that is level anyway and little more than the storey that was found. */
function terraced(treads: Triangle[], pieces: Piece[], found: Storey): Storey | undefined {
  const terraces = walkedGround(treads, pieces);
  const isLevel = terraces.every(({ height }) => Math.abs(height - terraces[0].height) <= STEP);
  if (isLevel && areaOf(terraces.flatMap(({ region }) => region)) <= 1.5 * areaIn(found.ground)) return undefined;
  const index = new BoxIndex(terraces, ({ region }) => boundsOf(region));
  const ground = treads.filter((tread) =>
    index.touching(boundsOf([tread])).some(({ height }) => Math.abs(height - heightOf(tread)) < 0.06),
  );
  return { level: newLevel({ elevation: Math.round(10 * terraces[0].height) / 10 }), ground, terraces };
}

/** The heights at which there is most to stand on, a storey or more apart, lowest first. */
export function storeysOf(pieces: Piece[], brief: Brief): Storey[] {
  const named = pieces.filter(({ role }) => role === 'floor');
  const unnamed = pieces.filter(
    ({ role, name, triangles }) => !role && (!name || areaIn(triangles.filter(isWalkable)) > 20),
  );
  const sheets = [
    ...named.map((piece) => ({ treads: treadsOf(piece), isNamed: true })),
    ...(brief.told.walkable ? [] : unnamed).map((piece) => ({ treads: treadsOf(piece), isNamed: false })),
  ];
  const bins = new Map<number, Triangle[]>();
  const rolling = new Set<Triangle[]>();
  for (const { treads, isNamed } of sheets) {
    const sloping = areaIn(treads.filter((tread) => upwardness(tread) < 0.9999));
    // Rolling ground is one storey, however far it rises.
    if (sloping > (isNamed ? 0.3 * areaIn(treads) : Math.max(100, 0.5 * areaIn(treads)))) rolling.add(treads);
    else for (const tread of treads) addTo(bins, Math.round(heightOf(tread) * 20), tread);
  }
  const isFloor = new Set(sheets.flatMap(({ treads, isNamed }) => (isNamed ? treads : [])));
  const isRoomy = (treads: Triangle[]): boolean =>
    areaIn(treads) > SMALLEST_FLOOR && areaOf(withoutSlivers(shadowOf(treads), 0.8)) > SMALLEST_FLOOR;
  const weight = (treads: Triangle[]): number => areaIn(treads) * (isFloor.has(treads[0]) ? 10 : 1);
  const storeys: Storey[] = [];
  for (const treads of [...rolling, ...bins.values()].sort((a, b) => weight(b) - weight(a))) {
    const elevation = median(treads.map(heightOf))!;
    const rise = ({ level }: Storey): number => Math.abs(level.elevation - elevation);
    const near = best(storeys, (storey) => -rise(storey));
    if (!near || rise(near) >= STOREY) {
      if (isRoomy(treads)) storeys.push({ level: newLevel({ elevation }), ground: [...treads] });
    } else {
      const isAllGround = rise(near) <= STEP || elevation < near.level.elevation || rolling.has(treads);
      for (const tread of treads) if (isAllGround || isFloor.has(tread)) near.ground.push(tread);
    }
  }
  storeys.sort((a, b) => a.level.elevation - b.level.elevation);
  const levels = storeys.map(({ level }) => level);
  const landings = pieces
    .flatMap((piece) => flightOf(piece, levels) ?? [])
    .flatMap(({ from, to }) => [from.level, to.level]);
  const largest = best(storeys, ({ ground }) => areaIn(ground));
  const bases = pieces
    .filter(({ name, role }) => name && !role)
    .map(({ triangles, node }) => Math.min(spanOf(triangles).low, triangles.length > 0 ? Infinity : node.at.z));
  // The top of a ceiling is no floor: a storey is called one, or stairs lead to it, or things stand on it.
  const kept = storeys.filter(
    ({ level, ground }, i) =>
      ground.some((tread) => isFloor.has(tread)) ||
      landings.includes(level) ||
      bases.filter((base) => Math.abs(base - level.elevation) < 0.1).length > 2 ||
      (named.length === 0 &&
        i === storeys.findIndex((storey) => areaIn(storey.ground) > 0.3 * areaIn(largest!.ground))),
  );
  const isOneMass = named.length === 0 && kept.length === 1 && rolling.size === 0;
  const walked = isOneMass
    ? terraced(
        sheets.flatMap(({ treads }) => treads),
        unnamed,
        kept[0],
      )
    : undefined;
  const isRead = ({ level: { elevation } }: Storey): boolean =>
    walked?.terraces!.some(({ height }) => Math.abs(height - elevation) < STEP) ?? false;
  const others = storeys.filter((storey) => (walked ? !isRead(storey) : !kept.includes(storey)));
  brief.list(
    'ignored',
    'surfaces at these heights, as roofs or out of reach',
    others.map(({ level }) => heightIn(level)),
  );
  return walked ? [walked] : kept;
}
