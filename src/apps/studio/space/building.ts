// The plan as a cut-away model, with walls low enough to see over.
import {
  BoxGeometry,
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
import { middleOf, planOfLayout, type Thing } from '../../../render.ts';
import type { Colours } from '../shell/look.ts';

/** Metres. */
const HEIGHTS = { wall: 0.8, door: 2, seat: 0.42, object: 0.95, slab: 0.2, mark: 0.02 };
const [MOST_THINGS, MOST_NAMES] = [5000, 60];

function prism(region: Region, bottom: number, height: number): BufferGeometry {
  const shapes = piecesOf(region).map((rings) => {
    const [outline, ...holes] = rings.map((ring) => new Shape(ring.map(({ x, y }) => new Vector2(x, y))));
    return Object.assign(outline, { holes });
  });
  return new ExtrudeGeometry(shapes, { depth: height, bevelEnabled: false })
    .rotateX(-Math.PI / 2)
    .translate(0, bottom, 0);
}

/** A flight's outline begins at its first floor, and runs along it. */
function steps([[a, b, c]]: Region, from: number, to: number): BufferGeometry[] {
  const count = Math.max(2, Math.round(Math.abs(to - from) / 0.18));
  return Array.from({ length: count }, (_, i) => {
    const share = (i + 0.5) / count;
    const [x, y] = [a.x + share * (b.x - a.x) + (c.x - b.x) / 2, a.y + share * (b.y - a.y) + (c.y - b.y) / 2];
    return new BoxGeometry(distance(a, b) / count, 0.2, distance(b, c))
      .toNonIndexed()
      .rotateY(Math.atan2(b.y - a.y, b.x - a.x))
      .translate(x, from + share * (to - from) - 0.1, -y);
  });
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

  function add(thing: Thing): void {
    const { role, floors: joined, handle } = thing;
    const region = local(thing);
    const base = floors[joined[0]].elevation;
    const mark = (colour: string, height = HEIGHTS.mark): void => addPart(colour, prism(region, base, height));
    if (role === 'floor') {
      const whole = inflate(withoutHoles(region), 0.2);
      const flights = things.filter((other) => other.role === 'stairs' && other.floors.includes(joined[0]));
      const wells = flights.filter((flight) => flight.floors.some((i) => floors[i].elevation < base));
      addPart(colours.slab, prism(subtract(region, wells.map(local)), base - HEIGHTS.slab, HEIGHTS.slab));
      const walls = subtract(whole, [region, ...flights.map(local)]);
      addPart(colours.masonry, prism(walls, base - HEIGHTS.slab, HEIGHTS.wall + HEIGHTS.slab));
    } else if (role === 'stairs')
      for (const step of steps(region, base, floors[joined[1]].elevation)) addPart(colours.solid, step);
    else if (role === 'exit' || role === 'lift') mark(role === 'exit' ? colours.exit : colours.solid);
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
    label.position.set(x - centre.x, floors[floor].elevation + (seats.has(thing.handle!) ? 1.9 : 2.5), centre.y - y);
    group.add(label);
  }
  return group;
}

export function demolish(building: Group): void {
  for (const part of building.children) {
    if (!(part instanceof Mesh)) continue;
    part.geometry.dispose();
    part.material.dispose();
  }
  building.clear().removeFromParent();
}
