// Lines over a scene that show what the simulation takes it for.
import { BufferGeometry, Color, Float32BufferAttribute, Group, LineBasicMaterial, LineSegments } from 'three';
import type { Layout, Polygons, Position3, Rings } from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';

type Line = [color: string, points: Position3[]];

const COLOURS = {
  ground: '#19c3d6',
  solid: '#ff5a3c',
  link: '#e04bff',
  path: '#ffe23c',
  free: '#3cff6e',
  taken: '#ff9f1c',
};
/** Metres above the ground at which the lines are drawn, and round a slot. */
const [LIFT, SLOT] = [0.08, 0.2];

const closed = <T>(ring: T[]): T[] => [...ring, ring[0]];

const ringsAt = (color: string, rings: Rings, z: number): Line[] =>
  rings.map((ring) => [color, closed(ring).map(([x, y]) => [x, y, z])]);

const facesOf = (faces: Polygons | undefined): Line[] =>
  faces?.polygons.map((polygon) => [COLOURS.ground, closed(polygon).map((i) => faces.vertices[i])]) ?? [];

function surfaceOf({ floors, navmesh, connections, links = [], objects }: Layout): Line[] {
  return [
    ...(navmesh
      ? facesOf(navmesh)
      : floors.flatMap(({ walkable, elevation }) => ringsAt(COLOURS.ground, walkable, elevation))),
    ...connections.flatMap(({ slopes }) => facesOf(slopes)),
    ...objects.flatMap(({ solid, shape, elevation }) => (solid ? ringsAt(COLOURS.solid, shape, elevation) : [])),
    ...links.map(({ from, to }): Line => [COLOURS.link, [from, to]]),
  ];
}

/** A ring, with a spoke the way that its user faces. */
function slotsOf(simulation: Simulation, handle: number): Line[] {
  return simulation.slots(handle).map(({ at, heading, user }) => {
    const around = (angle: number, metres = SLOT): Position3 => [
      at[0] + metres * Math.cos(angle),
      at[1] + metres * Math.sin(angle),
      at[2],
    ];
    const ring = Array.from({ length: 13 }, (_, i) => around((heading ?? 0) + (i * Math.PI) / 6));
    return [user ? COLOURS.taken : COLOURS.free, heading === undefined ? ring : [...ring, around(heading, 2 * SLOT)]];
  });
}

/** A route is laid on the ground every metre or so. */
function pathOf(simulation: Simulation, id: number): Line {
  const corners = simulation.routeOf(id).map(({ at, elevation }): Position3 => [...at, elevation]);
  const points = corners.slice(0, 1);
  corners.slice(1).forEach((to, i) => {
    const from = corners[i];
    const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]));
    for (let k = 1; k < count; k++) {
      const [x, y] = [0, 1].map((axis) => from[axis] + (k / count) * (to[axis] - from[axis]));
      const z = points.at(-1)![2];
      points.push([x, y, simulation.surface.height([x, y, z]) ?? z]);
    }
    points.push(to);
  });
  return [COLOURS.path, points];
}

/** A debug overlay of the surface, people's paths and the slots of things. Each of the three can be hidden by itself. */
export class ThrongHelper extends Group {
  readonly isThrong = true;
  readonly surface = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, toneMapped: false }),
  );
  readonly paths = this.surface.clone();
  readonly slots = this.surface.clone();
  readonly #simulation: Simulation;
  #layout: Layout | undefined;
  #drawn = { version: -1, time: -1 };

  constructor(simulation: Simulation) {
    super();
    this.#simulation = simulation;
    const [x, y] = simulation.view.origin;
    this.add(this.surface, this.paths, this.slots).position.set(x, LIFT, -y);
  }

  /** Call it in each frame. It costs nothing while it is not visible, and draws again only after a step. */
  update(): void {
    const simulation = this.#simulation;
    const { time, layoutVersion: version } = simulation;
    if (!this.visible || (time === this.#drawn.time && version === this.#drawn.version)) return;
    if (version !== this.#drawn.version) this.#draw(this.surface, surfaceOf((this.#layout = simulation.layout())));
    this.#drawn = { version, time };
    if (this.paths.visible)
      this.#draw(
        this.paths,
        Array.from(simulation.view.ids, (id) => pathOf(simulation, id)),
      );
    if (this.slots.visible)
      this.#draw(
        this.slots,
        this.#layout!.objects.flatMap(({ handle }) => slotsOf(simulation, handle)),
      );
  }

  override dispose(): void {
    super.dispose();
    for (const part of [this.surface, this.paths, this.slots]) part.geometry.dispose();
    this.surface.material.dispose();
  }

  #draw(part: LineSegments, lines: Line[]): void {
    const [positions, colours]: number[][] = [[], []];
    for (const [name, points] of lines) {
      const colour = new Color(name).toArray();
      for (const [x, y, z] of points.slice(1).flatMap((to, i) => [points[i], to])) {
        positions.push(x - this.position.x, z, -y - this.position.z);
        colours.push(...colour);
      }
    }
    part.geometry.dispose();
    part.geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(positions, 3))
      .setAttribute('color', new Float32BufferAttribute(colours, 3));
  }
}
