// The plan as a cut-away model, with walls low enough to see over.
import {
  BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  Shape,
  Vector2,
} from 'three';
import { CSS2DObject } from 'three/addons/renderers/CSS2DRenderer.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import {
  areaOf,
  unite,
  distance,
  inflate,
  piecesOf,
  subtract,
  translate,
  withoutHoles,
  type Point,
  type Region,
} from '../../../geometry.ts';
import type { Layout } from '../../../index.ts';
import { facesByFloor, facesOf, middleOf, planOfLayout, type Face, type Thing } from '../../../render.ts';
import type { Colours } from '../shell/look.ts';
import { groundOf, slabOf, treadsOf } from './slopes.ts';

/** Metres. */
const HEIGHTS = { wall: 0.8, door: 2, seat: 0.42, object: 0.95, slab: 0.2, mark: 0.02 };
const [MOST_THINGS, MOST_NAMES] = [5000, 60];

export function prism(region: Region, bottom: number, height: number): BufferGeometry {
  const shapes = piecesOf(region).map((rings) => {
    const [outline, ...holes] = rings.map((ring) => new Shape(ring.map(({ x, y }) => new Vector2(x, y))));
    return Object.assign(outline, { holes });
  });
  return new ExtrudeGeometry(shapes, { depth: height, bevelEnabled: false })
    .rotateX(-Math.PI / 2)
    .translate(0, bottom, 0);
}

interface View {
  /** The world's point that is the scene's origin. */
  centre: Point;
  /** It shows the floors up to this one. */
  floor: number;
  shut: number[];
  hasNames: boolean;
  colours: Colours;
}

export function buildingOf(layout: Layout, { centre, floor, shut, hasNames, colours }: View): Group {
  const { floors, things } = planOfLayout(layout);
  const seats = new Set(
    layout.objects
      .filter(({ services }) => services.some((name) => /\b(sit|seat|lie)/i.test(name)))
      .map(({ handle }) => handle),
  );
  const parts: { colour: string; geometry: BufferGeometry }[] = [];
  const addPart = (colour: string, geometry: BufferGeometry): void => void parts.push({ colour, geometry });
  const group = new Group();

  const local = ({ region }: Thing): Region => translate(region, -centre.x, -centre.y);

  const localFaces = (faces: Face[]): Face[] =>
    faces.map((face) => face.map(({ x, y, z }) => ({ x: x - centre.x, y: y - centre.y, z })));
  const unevenGround = facesByFloor(layout).map(localFaces);
  const heights = new Map(layout.objects.map(({ handle, elevation }) => [handle, elevation]));
  const baseOf = ({ handle, floors: [first] }: Thing): number => heights.get(handle!) ?? floors[first].elevation;

  /** What a floor's plan lacks of its uneven ground is obstacles, and what it has besides is level. */
  function addUneven(faces: Face[], plan: Region, elevation: number): void {
    const covered = unite([faces]);
    group.add(groundOf(faces, HEIGHTS.slab, [colours.lowland, colours.highland]));
    addPart(colours.slab, prism(subtract(plan, [inflate(covered, 0.01)]), elevation - HEIGHTS.slab, HEIGHTS.slab));
    const corners = faces.flat();
    for (const piece of piecesOf(subtract(covered, [plan])).filter((rings) => areaOf(rings) > 0.01)) {
      const { z } = corners.reduce((a, b) => (distance(b, piece[0][0]) < distance(a, piece[0][0]) ? b : a));
      addPart(colours.masonry, prism(piece, z - HEIGHTS.wall, 2 * HEIGHTS.wall));
    }
  }

  function add(thing: Thing): void {
    const { role, floors: joined, handle } = thing;
    const region = local(thing);
    const base = baseOf(thing);
    const mark = (colour: string, height = HEIGHTS.mark): void => addPart(colour, prism(region, base, height));
    if (role === 'floor' && unevenGround[joined[0]].length > 0) addUneven(unevenGround[joined[0]], region, base);
    else if (role === 'floor') {
      const whole = inflate(withoutHoles(region), 0.2);
      const flights = things.filter((other) => other.role === 'stairs' && other.floors.includes(joined[0]));
      const wells = flights.filter((flight) => flight.floors.some((i) => floors[i].elevation < base));
      addPart(colours.slab, prism(subtract(region, wells.map(local)), base - HEIGHTS.slab, HEIGHTS.slab));
      const walls = subtract(whole, [region, ...flights.map(local)]);
      addPart(colours.masonry, prism(walls, base - HEIGHTS.slab, HEIGHTS.wall + HEIGHTS.slab));
    } else if (role === 'exit' || role === 'lift') mark(role === 'exit' ? colours.exit : colours.solid);
    else if (role === 'hazard') mark(colours.danger);
    else if (role === 'door' && shut.includes(handle!)) mark(colours.danger, HEIGHTS.door);
    else if (role === 'door') mark(colours.door);
    else if (role === 'object') {
      const colour = thing.serves ? colours.furniture : colours.solid;
      const height = seats.has(handle!) ? HEIGHTS.seat : HEIGHTS.object;
      if (region.length > 0) return mark(colour, thing.isFlat ? HEIGHTS.mark : height);
      const { x, y } = thing.points[0];
      addPart(
        colour,
        new CylinderGeometry(0.22, 0.22, height, 12)
          .toNonIndexed()
          .translate(x - centre.x, base + height / 2, centre.y - y),
      );
    }
  }

  const shown = things.filter((thing) => thing.floors.some((i) => floors[i].elevation <= floors[floor].elevation));
  shown.slice(0, MOST_THINGS).forEach(add);
  for (const { type, slopes, floors: joined } of layout.connections) {
    if (!slopes || joined.every((i) => floors[i].elevation > floors[floor].elevation)) continue;
    const faces = localFaces(facesOf(slopes));
    addPart(colours.masonry, slabOf(type === 'ramp' ? faces : treadsOf(faces), HEIGHTS.slab));
  }
  for (const [color, alike] of Map.groupBy(parts, ({ colour }) => colour)) {
    const mesh = new Mesh(mergeGeometries(alike.map(({ geometry }) => geometry)), new MeshLambertMaterial({ color }));
    mesh.castShadow = mesh.receiveShadow = true;
    group.add(mesh);
  }
  const named = shown.filter(
    ({ role, floors: on, serves }) => hasNames && on.includes(floor) && serves && role !== 'area',
  );
  for (const thing of named.length > MOST_NAMES ? [] : named) {
    const label = new CSS2DObject(Object.assign(document.createElement('span'), { textContent: thing.name }));
    const { x, y } = middleOf(thing);
    label.position.set(x - centre.x, baseOf(thing) + (seats.has(thing.handle!) ? 1.9 : 2.5), centre.y - y);
    group.add(label);
  }
  return group;
}

export function demolish(building: Group): void {
  for (const part of building.children) {
    if (!(part instanceof Mesh)) continue;
    part.geometry.dispose();
    part.material.map?.dispose();
    part.material.dispose();
  }
  building.clear().removeFromParent();
}
