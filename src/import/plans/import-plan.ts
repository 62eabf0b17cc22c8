import { translate, type Point, type Region } from '../../engine/core/geometry/region.ts';
import { parse } from '../../engine/core/input/parse.ts';
import type { WorldInput } from '../../engine/world/schema.ts';
import { Brief, type PlanNote } from './brief.ts';
import type { Drawing } from './drawing.ts';
import { overrides, type Overrides, type OverridesInput } from './overrides.ts';
import { PlanFile, type Beside } from './plan-file.ts';

export type ImportOptions = OverridesInput & Beside;

type Rings = [x: number, y: number][][];

export interface ImportedPlan {
  /** Most of its things have only a name, from which loading or `inferKinds` gives them a kind. */
  world: WorldInput;
  notes: PlanNote[];
  /** The floor that nobody can walk to, as outlines and holes. */
  cutOff: { floor: string; shape: Rings }[];
  /** The roofs and other surfaces of a game level that could be stood on, and are not in the world. */
  leftOut: { floor: string; elevation: number; shape: Rings }[];
}

/** What a preview shows beside the world, in the world's coordinates. */
export interface Workings {
  /** The lines of the plan itself. */
  original: { floor: string; lines: Region }[];
  /** What was put where the plan shows nothing. */
  doubts: { floor: string; at: Point }[];
  /** The layers and names that `walls`, `walkable` and `ignore` can choose from. */
  layers: string[];
}

export type PinnedPlan = ImportedPlan & Pick<Brief, 'pinned'> & { workings(): Workings };

type Reader = () => Promise<{ read(file: PlanFile, brief: Brief): Drawing | Promise<Drawing> }>;

const gltf: Reader = () => import('./formats/gltf.ts');
const ifc: Reader = () => import('./formats/ifc.ts');
const tiled: Reader = () => import('./formats/tiled.ts');

const READERS = new Map<string, Reader>([
  ['dxf', () => import('./formats/dxf.ts')],
  ['svg', () => import('./formats/svg.ts')],
  ['geojson', () => import('./formats/geojson.ts')],
  ['ifc', ifc],
  ['ifczip', ifc],
  ['gltf', gltf],
  ['glb', gltf],
  ['tmx', tiled],
  ['tmj', tiled],
  ['wkt', () => import('./formats/wkt.ts')],
  ['map', () => import('./formats/moving-ai.ts')],
  ['png', () => import('./formats/png.ts')],
]);

/** Formats that are not read, by the one that their programs can export. */
const EXPORTS = Object.entries({
  DXF: 'dwg skp dgn',
  IFC: 'rvt pln ifcxml',
  SVG: 'pdf ai eps svgz',
  GLB: 'fbx obj blend dae usdz',
  PNG: 'jpg jpeg gif bmp tif tiff webp pgm',
  GeoJSON: 'osm pbf shp kml gpkg',
});

const exportFor = (extension: string): string | undefined =>
  EXPORTS.find(([, extensions]) => extensions.split(' ').includes(extension))?.[0];

function formatOf(name: string, text: () => string): string {
  const extension = /\.(\w+)\s*$/.exec(name)?.[1].toLowerCase() ?? '';
  if (extension !== 'json') return extension;
  const json = text();
  if (/"type"\s*:\s*"(FeatureCollection|Feature|(Multi)?Polygon)"/.test(json)) return 'geojson';
  return /"tilewidth"\s*:/.test(json) && /"layers"\s*:/.test(json) ? 'tmj' : extension;
}

/** Whether a file is a floor plan, by its name. A `.json` file is told by its text. */
export function isPlanFile(name: string, text = ''): boolean {
  const format = formatOf(name, () => text);
  return READERS.has(format) || exportFor(format) !== undefined;
}

/** With `hasOwnExit`, none is chosen for a plan that shows none. */
export async function readPlan(file: PlanFile, told: Overrides, hasOwnExit = false): Promise<PinnedPlan> {
  const format = formatOf(file.name, () => file.text());
  const reader = READERS.get(format);
  if (exportFor(format)) file.refuse(`.${format} files are not read: export the plan as ${exportFor(format)}`);
  if (!reader)
    return file.refuse(
      `this is no floor plan: expected one of .${[...READERS.keys()].join(', .')}, or GeoJSON or a Tiled map in .json`,
    );
  if (file.bytes.length === 0) file.refuse('the file is empty');
  const [{ read }, { finish }, { pairOf, worldOf }, { withKinds }] = await Promise.all([
    reader(),
    import('./finishing.ts'),
    import('./world-data.ts'),
    import('./meanings.ts'),
  ]);
  const brief = new Brief(told);
  const drawing = await read(file, brief);
  const plan = await finish(drawing, file, brief, hasOwnExit, withKinds);
  brief.warnOfUnmatched();
  const world = worldOf(plan);
  const floorOf = (level: string): string => (world.floors ? level : 'ground');
  const placed = ({ floor, region }: { floor: string; region: Region }): ImportedPlan['cutOff'][number] => ({
    floor: floorOf(floor),
    shape: region.map((ring) => ring.map((point) => pairOf(point, plan.origin))),
  });
  const leftOut = (drawing.leftOut ?? []).map((part) => ({ ...placed(part), elevation: part.elevation }));
  const { x, y } = plan.origin;
  const workings = (): Workings => ({
    original: [...plan.floors.keys()].map(({ name, original = [] }) => ({
      floor: floorOf(name),
      lines: translate(original, x, y),
    })),
    doubts: brief.doubts.map(({ level, at }) => ({ floor: floorOf(level), at: { x: at.x + x, y: at.y + y } })),
    layers: [...brief.seen].filter(Boolean),
  });
  return { world, notes: brief.notes, cutOff: plan.cutOff.map(placed), leftOut, pinned: brief.pinned, workings };
}

function readGiven(name: string, bytes: Uint8Array | ArrayBuffer, options: ImportOptions): Promise<PinnedPlan> {
  const { readBeside, filesBeside, ...told } = options;
  return readPlan(new PlanFile(name, bytes, { readBeside, filesBeside }), parse(overrides, told));
}

/** Turns a floor plan into a world. Its `name` tells its format. Throws an `InputError` that names the cause. */
export async function importPlan(
  name: string,
  bytes: Uint8Array | ArrayBuffer,
  options: ImportOptions = {},
): Promise<ImportedPlan> {
  const { world, notes, cutOff, leftOut } = await readGiven(name, bytes, options);
  return { world, notes, cutOff, leftOut };
}

/** The same, with what someone needs in order to check the world against the plan. */
export async function reviewPlan(
  name: string,
  bytes: Uint8Array | ArrayBuffer,
  options: ImportOptions = {},
): Promise<ImportedPlan & Workings> {
  const { world, notes, cutOff, leftOut, workings } = await readGiven(name, bytes, options);
  return { world, notes, cutOff, leftOut, ...workings() };
}
