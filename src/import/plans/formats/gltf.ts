// glTF game levels. Each storey is the ground at one height, less whatever stands in the way there.
import { BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { intersect, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { Outline } from '../../../engine/core/geometry/outline.ts';
import { areaOf, boundsOf, boxAround, centreOf, contains } from '../../../engine/core/geometry/region.ts';
import { distance, type Point, type Region } from '../../../engine/core/geometry/region.ts';
import type { Brief } from '../brief.ts';
import type { Drawing, Level, Thing } from '../drawing.ts';
import { insideOf } from '../enclosure.ts';
import type { PlanFile } from '../plan-file.ts';
import { attributesIn, facingIn, kindIn, solidIn } from '../properties.ts';
import { isNameless, wayOf } from '../roles.ts';
import { frameFor, TALLEST, type Evidence } from '../scale.ts';
import { best, convexHull, median, simplified, withoutGaps, withoutHoles } from '../shapes.ts';
import { everyNode, piecesIn, type Piece } from './gltf-pieces.ts';
import { sceneIn } from './gltf-scene.ts';
import { flightOf, heightIn, storeysOf, treadsOf, type Storey } from './gltf-storeys.ts';
import { wallsOn } from './gltf-terraces.ts';
import { footprintOf, HEADROOM, heightOf, shadowOf, spanOf, STEP, tidied } from './gltf-surfaces.ts';

const tallnessOf = ({ triangles }: Piece): number => spanOf(triangles).high - spanOf(triangles).low;

/** A mesh or two may be as tall as a sky, whereas many tell of a smaller unit. */
function evidenceIn(pieces: Piece[]): Evidence {
  const meshes = pieces.filter(({ role, triangles }) => role !== 'ignored' && triangles.length > 0);
  const tall = meshes.map(tallnessOf).filter((height) => height > TALLEST);
  const isUsual = tall.length >= Math.min(Math.max(3, meshes.length / 5), meshes.length);
  return {
    box: boundsOf(meshes.flatMap(({ triangles }) => triangles)),
    unit: 'unit',
    declared: { metres: 1, because: 'as glTF has it' },
    height: isUsual ? median(tall) : undefined,
  };
}

/** Lays a storey's floor, and gives the ground that each piece takes from it. */
function footprintsOn({ level, ground, terraces }: Storey, pieces: Piece[], heights: number[]): Map<Piece, Region> {
  const floor = terraces ? unite(terraces.map(({ region }) => region)) : shadowOf(ground);
  level.floor = [floor, withoutGaps(floor, 0.1)];
  const [index, isGround] = [new BoxIndex(ground, (tread) => boundsOf([tread])), new Set(ground)];
  const footprints = new Map<Piece, Region>();
  for (const piece of pieces) {
    const { low, high } = spanOf(piece.triangles);
    const at = centreOf(boundsOf(piece.triangles));
    const under = index
      .touching(boxAround(at, 0))
      .filter((tread) => contains([tread], at.x + 1e-4, at.y + 2e-4) && heightOf(tread) < low + STEP);
    const height = under.length > 0 ? Math.max(...under.map(heightOf)) : level.elevation;
    if (high > height + STEP && low < height + HEADROOM)
      footprints.set(
        piece,
        footprintOf(
          piece.triangles.filter((triangle) => !isGround.has(triangle)),
          height,
          heights,
        ),
      );
  }
  return footprints;
}

function thingOf({ node, name = '', role, triangles }: Piece, level: Level, footprint: Region = []): Thing {
  const { extras, front } = node;
  const at: Point = triangles.length > 0 ? centreOf(boundsOf(triangles)) : node.at;
  const hull = triangles.length > 0 ? [convexHull(triangles.flat())] : undefined;
  if (wayOf(role)) return { name, role: wayOf(role)!, level, at, region: hull };
  const [kind, solid] = [
    kindIn(extras),
    solidIn(extras) ?? (footprint.length > 0 && spanOf(triangles).low < level.elevation + 2 * STEP),
  ];
  const region = footprint.length > 0 ? simplified(tidied(footprint), 0.03) : hull;
  return {
    name,
    role: 'object',
    level,
    at,
    ...((solid || areaOf(footprint) > 0.5) && region && solidIn(extras) !== false ? { region, solid: true } : {}),
    facing: facingIn(extras) ?? front,
    meanings: kind && kind !== name && !isNameless(kind) ? [kind, name] : undefined,
    attributes: attributesIn(extras),
  };
}

/** A door at the edge of the ground floor, or in the wall round it, is a way in. */
function outerDoors(doors: Piece[], level: Level): Thing[] {
  if (doors.length === 0) return [];
  const floor = withoutHoles(unite(level.floor));
  const walls = unite(level.walls);
  const inside = walls.length > 0 && insideOf(walls);
  const isOpenAir = inside && areaOf(subtract(floor, [inside])) > 0.2 * areaOf(intersect(floor, inside));
  const edge = new Outline(isOpenAir ? [] : floor);
  return doors
    .map((door) => ({ door, at: door.triangles.length > 0 ? centreOf(boundsOf(door.triangles)) : door.node.at }))
    .filter(({ at }, i, all) => edge.nearest(at, 0.8) && all.slice(0, i).every((other) => distance(other.at, at) > 1.2))
    .map(({ at }) => ({ name: '', role: 'entrance', level, at }));
}

export async function read(file: PlanFile, brief: Brief): Promise<Drawing> {
  const scene = await sceneIn(file);
  const nodes = scene.flatMap(everyNode);
  if (nodes.every(({ triangles }) => triangles.length === 0)) file.refuse('the scene has no meshes');
  const frame = frameFor(evidenceIn(piecesIn(scene, brief)), file, brief);
  for (const vertex of new Set(nodes.flatMap(({ at, triangles }) => [at, ...triangles.flat()])))
    Object.assign(vertex, frame.point(vertex), { z: vertex.z * frame.scale });
  const all = piecesIn(scene, brief);
  brief.list(
    'ignored',
    'nodes',
    all.flatMap(({ role, name, triangles }) => (role === 'ignored' && triangles.length > 0 ? (name ?? []) : [])),
  );
  const isSky = (piece: Piece): boolean => !piece.role && tallnessOf(piece) > TALLEST;
  const pieces = all.filter((piece) => piece.role !== 'ignored' && !isSky(piece));
  if (all.some(isSky)) brief.note('ignored', `meshes over ${TALLEST} m tall, as sky and backdrop`);

  const storeys = storeysOf(pieces, brief);
  if (storeys.length === 0)
    file.refuse('the scene has no level surface to walk on: is its y axis up, and its scale right?');
  const levels = storeys.map(({ level }) => level);
  const heights = levels.map(({ elevation }) => elevation);
  const first = levels.indexOf(best(levels, ({ elevation }) => -Math.abs(elevation))!);
  levels.forEach((level, i) => (level.name = i === first ? 'ground' : `level ${i - first}`));
  const joined = storeys[0].terraces ? ', and wherever steps and slopes lead from there' : '';
  brief.note('assumed', `there is floor at a height of ${levels.map(heightIn).join(', ')}${joined}`);
  const flights = new Map(
    pieces.flatMap((piece) => [flightOf(piece, levels) ?? []].flat().map((flight) => [piece, flight])),
  );
  const levelOf = ({ triangles, node }: Piece): Level => {
    const base = triangles.length > 0 ? spanOf(triangles).low : node.at.z;
    return levels.findLast(({ elevation }) => elevation < base + 2 * STEP) ?? levels[0];
  };

  const things: Thing[] = [];
  for (const storey of storeys) {
    const { level } = storey;
    const here = pieces.filter((piece) => levelOf(piece) === level);
    // Steps that lead to no other storey are walked over.
    storey.ground = storey.ground.concat(
      here.flatMap((piece) => (piece.role === 'stairs' && !flights.has(piece) ? treadsOf(piece) : [])),
    );
    const isGround = new Set(storey.ground);
    const isThing = ({ name, triangles }: Piece): boolean =>
      name !== undefined && !triangles.some((triangle) => isGround.has(triangle));
    const blocks = ({ role, node }: Piece): boolean =>
      (!role || role === 'wall' || role === 'window') && solidIn(node.extras) !== false;
    const blocking = pieces.filter((piece) => blocks(piece) && !flights.has(piece));
    const footprints = footprintsOn(storey, storey.terraces ? blocking.filter(isThing) : blocking, heights);
    if (storey.terraces)
      level.walls = wallsOn(
        storey.terraces,
        blocking.filter((piece) => !isThing(piece)),
      );
    for (const [piece, footprint] of footprints)
      if (!isThing(piece) || levelOf(piece) !== level) level.walls.push(footprint);
    for (const piece of here.filter(isThing)) things.push(thingOf(piece, level, footprints.get(piece)));
    if (level === levels[first] && !pieces.some(({ role }) => role === 'entrance'))
      things.push(
        ...outerDoors(
          here.filter(({ role }) => role === 'door'),
          level,
        ),
      );
  }
  return { levels: [levels[first], ...levels.toSpliced(first, 1)], things, stairs: [...flights.values()] };
}
