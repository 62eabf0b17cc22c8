// What someone sees, drawn to pixels: a panorama across the cone, with each thing facing the eye at eye level.
import { along, boundsOf, directionTo, distance, leftOf, type Point } from '../core/geometry/region.ts';
import { cos, sin } from '../core/numeric/portable-math.ts';
import type { Entity } from '../world/entity.ts';
import { isOpaque } from '../world/ground.ts';
import { COLORS } from '../../vision/look-schema.ts';
import { AT_HAND, type Cone } from './cone.ts';
import { lookOf, type Look } from '../../vision/look.ts';
import { bearingOf, castRays, type Rays } from './rays.ts';
import { showsItsBack, type Scenery } from './scenery.ts';
import { FIGURES, outlineOfPose, type Pose } from '../../vision/shapes/figures.ts';
import { difference, mix, type Pixels } from '../../vision/shapes/pixels.ts';

/** Pixels a radian, for each metre of the cone's length. */
const ACUITY = 256 / 30;
const HEIGHT = 128;
const WIDEST = 1024;
/** Metres above the floor. */
const EYE = 1.6;
const CEILING = 3;
const FURNITURE = 0.8;

const PAINT = { ceiling: 0xe1dccd, floor: 0xa59678, east: 0xcdc3af, north: 0xc0b59e, door: 0x96785a };
/** Every other wall is darker by this, so that the edge of one shows against the next. */
const SHADE = 0x1a1a1a;
const PLAIN = 0x64789b;
const SURFACES = Object.values(PAINT).flatMap((color) => [color, color - SHADE]);

export const isSurface = (color: number): boolean => SURFACES.some((surface) => difference(surface, color) < 6);

/** A thing in the picture. */
interface Cutout {
  entity: Entity;
  /** With none, it is a plain box. */
  look: Look | undefined;
  metres: number;
  /** The column of its middle, and pixels a metre. */
  x: number;
  scale: number;
}

export class View {
  /** No wider than the picture. */
  readonly cone: Cone;
  /** Pixels a radian. */
  readonly focal: number;
  readonly width: number;
  /** The farthest first. */
  readonly cutouts: Cutout[];
  private cast: Rays | undefined;

  constructor(
    private readonly scenery: Scenery,
    cone: Cone,
  ) {
    this.focal = ACUITY * cone.length;
    this.width = Math.min(Math.ceil(cone.angle * this.focal), WIDEST);
    this.cone = { ...cone, angle: this.width / this.focal };
    this.cutouts = scenery
      .nearestMarks(cone)
      .flatMap(({ entity, mark }) => this.cutoutOf(entity, mark) ?? [])
      .sort((a, b) => b.metres - a.metres);
  }

  /** Whether any of a thing's width is clear of the walls. */
  shows(cutout: Cutout): boolean {
    const half = (cutout.scale * (cutout.look?.size ?? 1)) / 2;
    return this.rays.depths
      .subarray(Math.max(cutout.x - half, 0), cutout.x + half)
      .some((depth) => depth > cutout.metres);
  }

  draw(): Pixels {
    const { width, focal } = this;
    const { depths, stops } = this.rays;
    const pixels = { width, height: HEIGHT, colors: new Int32Array(width * HEIGHT) };
    pixels.colors.fill(PAINT.ceiling).fill(PAINT.floor, (width * HEIGHT) / 2);
    for (let x = 0, shade = 0; x < width; x++) {
      const stop = stops[x];
      if (stop !== stops[x - 1] && Math.abs(depths[x] - depths[x - 1]) > 0.3) shade = SHADE - shade;
      if (!stop) continue;
      const [a, b] = stop.edge;
      const surface = stop.isDoor ? 'door' : Math.abs(a.x - b.x) > Math.abs(a.y - b.y) ? 'east' : 'north';
      const top = Math.max(Math.round(HEIGHT / 2 - (focal * (CEILING - EYE)) / depths[x]), 0);
      const bottom = Math.min(Math.round(HEIGHT / 2 + (focal * EYE) / depths[x]), HEIGHT);
      for (let y = top, color = PAINT[surface] - shade; y < bottom; y++) pixels.colors[y * width + x] = color;
    }
    for (const { entity, look, metres, x, scale } of this.cutouts) {
      const { minX, minY, maxX, maxY } = entity.box;
      const sizes = [Math.max((maxX - minX + maxY - minY) / 4, 0.25), FURNITURE / 2];
      const box = { figure: FIGURES.rectangle, x: 0, y: EYE - FURNITURE / 2, rotation: 0, sizes, color: undefined };
      for (const part of look?.parts ?? [box]) {
        const pose = {
          ...part,
          x: x + scale * part.x,
          y: HEIGHT / 2 + scale * part.y,
          sizes: part.sizes.map((size) => scale * size),
        };
        this.paint(pixels, pose, part.color ? COLORS[part.color] : PLAIN, metres);
      }
    }
    return pixels;
  }

  private get rays(): Rays {
    return (this.cast ??= castRays(this.scenery, this.cone, this.width));
  }

  /** Something on a wall stands clear of it, and something opaque shows its look on the side nearest to the eye. */
  private cutoutOf(entity: Entity, mark: Point): Cutout | undefined {
    const { cone, scenery } = this;
    const { nature, spec, admits, box } = entity;
    const look = nature.look && !showsItsBack(entity, cone) ? lookOf(nature.look) : undefined;
    const isFurniture = spec.type === 'object' && (entity.solid ? !isOpaque(entity) : spec.at !== undefined);
    if (!look && !isFurniture) return undefined;
    const clearance = look ? look.size / 2 : 0;
    let place: Point = (!isOpaque(entity) && scenery.locate(entity.at)) || mark;
    for (let side = 0; side < 2; side++) {
      const wall = scenery.light.navmesh.nearestWall({ ...place, z: entity.at.z }, clearance - 0.01);
      if (wall) place = along(place, leftOf(directionTo(...wall.ends)), clearance - wall.metres);
    }
    const metres = distance(cone, place);
    const scale = (this.focal * (metres < AT_HAND ? cone.microscope : 1)) / metres;
    const x = this.width / 2 + this.focal * bearingOf(cone, place);
    const isInView =
      metres > 0.1 && metres < cone.length && Math.abs(x - this.width / 2) < this.width / 2 + scale * (clearance || 1);
    // A shut door does not hide its own look.
    const depth = admits.length > 0 ? Math.min(box.maxX - box.minX, box.maxY - box.minY, 1) + clearance : 0;
    return isInView ? { entity, look, metres: metres - depth, x, scale } : undefined;
  }

  private paint({ width, height, colors }: Pixels, pose: Pose, color: number, metres: number): void {
    const { minX, minY, maxX, maxY } = boundsOf([outlineOfPose(pose)]);
    const top = Math.max(Math.floor(minY - 1), 0);
    const count = Math.min(Math.ceil(maxY + 1), height) - top;
    const [c, s] = [cos(pose.rotation), sin(pose.rotation)];
    for (let x = Math.max(Math.floor(minX - 1), 0); count > 0 && x < Math.min(maxX + 1, width); x++) {
      if (this.rays.depths[x] < metres) continue;
      for (let i = 0; i < count; i++) {
        us[i] = c * (x + 0.5 - pose.x) + s * (top + i + 0.5 - pose.y);
        vs[i] = c * (top + i + 0.5 - pose.y) - s * (x + 0.5 - pose.x);
      }
      pose.figure.distances(us, vs, count, 0, 0, pose.sizes, outside);
      for (let i = 0, at = top * width + x; i < count; i++, at += width)
        if (outside[i] < 0.5) colors[at] = outside[i] < -0.5 ? color : mix(colors[at], color, 0.5 - outside[i]);
    }
  }
}

const [us, vs, outside] = [0, 1, 2].map(() => new Float64Array(HEIGHT));
