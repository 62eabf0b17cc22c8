// What `measure` is asked to measure, from its flags and from a file.
import { isWktPath, regionOf, shape } from '../engine/core/geometry/shape.ts';
import { fieldKey, format } from '../engine/core/input/fields.ts';
import { InputError } from '../engine/core/input/input-error.ts';
import { nameKey } from '../engine/core/input/names.ts';
import { parse } from '../engine/core/input/parse.ts';
import { disk } from '../import/loading/disk.ts';
import { kindOf, loadFile, scenarioIn } from '../import/loading/load.ts';
import { includeShapes, readTree } from '../import/loading/references.ts';
import { readSource, refuseAt } from '../import/loading/source.ts';
import { entryOf, locateAll, locating, plainData, type Tree } from '../import/loading/tree.ts';
import { Measurer } from '../engine/measure/measurer.ts';
import { measures, type MeasureSpec } from '../engine/scenario/measures.ts';
import type { Layout, Position } from '../engine/simulation/api.ts';
import { createSimulation } from '../simulate.ts';
import { UsageError } from './usage-error.ts';

export interface MeasureFlags {
  line?: string[];
  area?: string[];
  measures?: string;
  voronoi?: boolean;
}

interface Setting {
  layout: Layout;
  starts?: number;
  day?: number;
}

/** Of a recording that holds its walkable area, or of one that does not. */
function settingOf(wkt: string | undefined): Setting {
  const polygons = shape.safeParse(wkt).data;
  const corner = polygons?.[0][0][0];
  const walkable = corner
    ? regionOf(polygons, corner).map((ring) => ring.map(({ x, y }): Position => [x + corner.x, y + corner.y]))
    : [];
  return { layout: { floors: [{ name: 'ground', elevation: 0, walkable }], connections: [], objects: [] } };
}

/** A file of lines and areas, as a scenario would hold them. */
function asMeasures(file: Tree): Tree {
  const entries = [...(file.content as Map<string, Tree>)].filter(([key]) => fieldKey(key) !== 'format');
  return { ...file, content: new Map([['measures', { ...file, content: new Map(entries) }]]) };
}

/** A scenario gives its plan and clock along with its measures. */
async function readMeasures(file: string): Promise<{ tree: Tree; spec: MeasureSpec; setting?: Setting }> {
  let tree = readTree(disk, file);
  let setting: Setting | undefined;
  if (kindOf(tree) === 'scenario' && entryOf(tree, 'world')) {
    const loaded = await loadFile(disk, file);
    const simulation = await locating(loaded.tree, () => createSimulation(scenarioIn(loaded)));
    [tree, setting] = [loaded.tree, { layout: simulation.layout(), starts: simulation.clock, day: simulation.day }];
    simulation.dispose();
  } else {
    const version = entryOf(tree, 'format');
    if (version) await locating(version, () => parse(format, version.content ?? undefined));
    includeShapes(disk, tree);
    if (!entryOf(tree, 'measures')) tree = asMeasures(tree);
  }
  const stated = entryOf(tree, 'measures');
  const spec = await locating(tree, () => parse(measures, stated && plainData(stated), ['measures']));
  return { tree, spec, setting };
}

/** Reads `NAME=VALUE` or `VALUE`. Four numbers are given to `form`. */
function entriesOf(
  flag: 'line' | 'area',
  texts: string[],
  form: (numbers: number[]) => unknown,
): Record<string, unknown> {
  const entries = texts.map((text, i): [string, unknown] => {
    const [, name = `${flag} ${i + 1}`, value] = /^(?:(?!srid=)([^=]+)=)?(.*)$/is.exec(text)!;
    if (flag === 'area' && /^\s*[^\d\s[(.+-]|\.wkt\s*$/i.test(value))
      return [name, isWktPath(value) ? readSource(disk, value).text : value];
    const numbers = value
      .split(/[\s,;:[\]()]+/)
      .filter(Boolean)
      .map(Number);
    if (numbers.length === 4 && numbers.every(Number.isFinite)) return [name, form(numbers)];
    throw new UsageError(
      `--${flag} ${text}: expected four numbers, ${flag === 'line' ? 'x1,y1,x2,y2' : 'x,y,width,height'}`,
    );
  });
  if (new Set(entries.map(([name]) => nameKey(name))).size < entries.length)
    throw new UsageError(`two of --${flag} have one name`);
  return Object.fromEntries(entries);
}

export async function setUpMeasurer(flags: MeasureFlags, wkt?: string): Promise<{ measurer: Measurer; plan: Layout }> {
  const lines = entriesOf('line', flags.line ?? [], ([x1, y1, x2, y2]) => [[x1, y1], [x2, y2]]); // prettier-ignore
  const areas = entriesOf('area', flags.area ?? [], (rect) => ({ rect }));
  const stated = flags.measures === undefined ? undefined : await readMeasures(flags.measures);
  const setting = stated?.setting ?? settingOf(wkt);
  try {
    const flagged = parse(measures, { lines, areas }, ['measures']);
    const spec = {
      lines: { ...stated?.spec.lines, ...flagged.lines },
      areas: { ...stated?.spec.areas, ...flagged.areas },
    };
    if (stated && Object.keys({ ...spec.lines, ...spec.areas }).length === 0)
      refuseAt(stated.tree, 'this file has no lines or areas to measure');
    if (flags.voronoi) for (const area of Object.values(spec.areas)) area.voronoi = true;
    return { measurer: new Measurer(spec, setting), plan: setting.layout };
  } catch (error) {
    if (!(error instanceof InputError) || error.problems[0].file) throw error;
    const [{ path, message }] = error.problems;
    const [flag, given] = path[1] === 'lines' ? ['--line', lines] : ['--area', areas];
    if (!stated || Object.hasOwn(given, path[2])) throw new UsageError(`${flag} "${path[2]}": ${message}`);
    throw new InputError(locateAll(stated.tree, error.problems));
  }
}
