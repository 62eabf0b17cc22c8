// What comes and goes in the model: vehicles and smoke.
import {
  DataTexture,
  DoubleSide,
  Group,
  LinearFilter,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  type BufferGeometry,
} from 'three';
import { inflate, intersect, translate, type Point } from '../../../geometry.ts';
import { regionOfRings, type HeatMap } from '../../../render.ts';
import type { Frame } from '../engine/frame.ts';
import type { Colours } from '../shell/look.ts';
import { prism } from './building.ts';

/** Metres from the platform: of a vehicle's underside, its windows and its roof. */
const BODY = { bottom: -0.5, sill: 1, lintel: 1.9, roof: 2.4 };
const DOOR_WIDTH = 1.3;
/** Metres above the floor. It lies low, so that the people show through it. */
const SMOKE_HEIGHT = 1;

export function vehiclesOf(vehicles: NonNullable<Frame['vehicles']>, centre: Point, colours: Colours): Group {
  const group = new Group();
  const add = (color: string, geometry: BufferGeometry): unknown =>
    group.add(Object.assign(new Mesh(geometry, new MeshLambertMaterial({ color })), { castShadow: true }));
  for (const { shape, doors, elevation } of vehicles.filter((vehicle) => vehicle.shape.length > 0)) {
    const outline = translate(regionOfRings(shape), -centre.x, -centre.y);
    add(colours.accent, prism(outline, elevation + BODY.bottom, BODY.roof - BODY.bottom));
    add(colours.wall, prism(inflate(outline, 0.02), elevation + BODY.sill, BODY.lintel - BODY.sill));
    for (const [x, y] of doors) {
      const square = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([u, v]) => ({ x: x - centre.x + (u * DOOR_WIDTH) / 2, y: y - centre.y + (v * DOOR_WIDTH) / 2 })); // prettier-ignore
      add(colours.exit, prism(intersect(inflate(outline, 0.05), [square]), elevation, BODY.lintel + 0.1));
    }
  }
  return group;
}

export function smokeOf(
  { corner, cell, columns, levels }: HeatMap,
  elevation: number,
  centre: Point,
  colours: Colours,
): Group {
  const rows = levels.length / columns;
  const pixels = new Uint8Array(4 * levels.length).fill(255);
  levels.forEach((level, i) => (pixels[4 * i + 3] = 0.8 * level));
  const map = Object.assign(new DataTexture(pixels, columns, rows), {
    magFilter: LinearFilter,
    colorSpace: SRGBColorSpace,
    needsUpdate: true,
  });
  const sheet = new Mesh(
    new PlaneGeometry(columns * cell, rows * cell).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ map, color: colours.smoke[1], transparent: true, depthWrite: false, side: DoubleSide }),
  );
  sheet.position.set(
    corner.x + (columns * cell) / 2 - centre.x,
    elevation + SMOKE_HEIGHT,
    centre.y - corner.y - (rows * cell) / 2,
  );
  return new Group().add(sheet);
}
