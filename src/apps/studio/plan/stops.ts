// Where vehicles stand, and those that are there.
import { boundsOf, centreOf } from '../../../geometry.ts';
import type { Layout } from '../../../index.ts';
import { paintVehicle, regionOfRings, type Pen } from '../../../render.ts';
import type { Frame } from '../engine/frame.ts';

export function paintBerths(pen: Pen, stops: NonNullable<Layout['stops']>, floor: number): void {
  for (const { shape, doors } of stops.filter((stop) => stop.floor === floor)) {
    pen.outline(regionOfRings(shape)).stroke(`${pen.colours.accent}88`, 1, [3, 4]);
    pen.dots(regionOfRings([doors])[0], 2.5).fill(`${pen.colours.accent}88`);
  }
}

export function paintVehicles(pen: Pen, { vehicles = [] }: Frame, floor: number): void {
  for (const { shape, doors, line } of vehicles.filter((vehicle) => vehicle.floor === floor)) {
    const outline = regionOfRings(shape);
    paintVehicle(pen, { outline, doors: regionOfRings([doors])[0] });
    if (line && outline.length > 0) pen.badge(line, pen.pixelOf(centreOf(boundsOf(outline))), pen.colours.accent);
  }
}
