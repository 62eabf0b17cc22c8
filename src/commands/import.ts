// A floor plan into a world's file, with a preview.
import { basename, dirname, parse as parsePath, join, relative, resolve } from 'node:path';
import { Document, isSeq, visit } from 'yaml';
import { InputError } from '../engine/core/input/input-error.ts';
import { parse } from '../engine/core/input/parse.ts';
import { disk } from '../import/loading/disk.ts';
import { resolveNames } from '../import/loading/inference.ts';
import { isPlan, openPlan } from '../import/loading/plan-files.ts';
import { startOf } from '../import/loading/source.ts';
import { locating, plainData, treeOf } from '../import/loading/tree.ts';
import { listed, type PlanNote } from '../import/plans/brief.ts';
import { readPlan, type PinnedPlan } from '../import/plans/import-plan.ts';
import { overrides, type Overrides, type OverridesInput } from '../import/plans/overrides.ts';
import { ENTRANCE } from '../import/plans/ways.ts';
import { drawPreview } from '../report/plan-preview.ts';
import { counted, figure } from '../report/wording.ts';
import { scenario as scenarioSchema } from '../engine/scenario/schema.ts';
import type { Layout, ObjectDescription } from '../engine/simulation/api.ts';
import { describeLayout } from '../engine/simulation/describe.ts';
import { compileSetting } from '../engine/simulation/setting.ts';
import { UsageError } from './usage-error.ts';
import { describePlanNotes } from './plan-notes.ts';
import { writeSealed } from './sealed-files.ts';

export interface ImportFileOptions extends OverridesInput {
  out: string;
  link?: boolean;
  force?: boolean;
}

export interface ImportedFile {
  /** The paths of what was written. */
  world: string;
  preview: string;
  walkableArea: number;
  notes: PlanNote[];
  /** Its size and its things, as the preview words them. */
  facts: string;
  /** Their names are what a scenario needs next, to spawn at one or to close it. */
  exits: string[];
  startAreas: string[];
}

/** Each thing and each shape stands on a line of its own. */
function yamlOf(world: object, comments: string[]): string {
  const document = new Document(world);
  document.commentBefore = comments.map((line) => ` ${line}`).join('\n');
  visit(document, {
    Collection(_, node, path) {
      const keys = path.filter((step) => 'key' in step).map((pair) => String(pair.key));
      const depth = path.filter((step) => 'items' in step).length;
      const inFloor = keys[0] === 'floors' ? 2 : 0;
      const isShape = keys[inFloor] === 'walkable';
      if (isShape || depth >= 2 + inFloor || (keys[0] === 'plan' && isSeq(node) && depth > 1)) node.flow = true;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

async function importBy(plan: string, flags: OverridesInput): Promise<{ told: Overrides; imported: PinnedPlan }> {
  try {
    const told = parse(overrides, flags);
    return { told, imported: await readPlan(openPlan(disk, plan), told) };
  } catch (error) {
    // A fault with no file is one of a flag.
    if (!(error instanceof InputError) || error.problems[0].file !== undefined) throw error;
    const { path, message } = error.problems[0];
    throw new UsageError(`--${String(path[0]).replace(/(?<=^entrance|^exit)s$/, '')}: ${message}`);
  }
}

function linkTo(plan: string, out: string, { pinned }: PinnedPlan, told: Overrides): object {
  const file = relative(dirname(resolve(out)), resolve(plan)).replaceAll('\\', '/');
  const keys = Object.entries({ ...told, ...pinned }).filter(([key, value]) => value !== undefined && key !== 'width');
  return { format: 1, plan: { file, ...Object.fromEntries(keys) }, objects: [] };
}

const isEntrance = ({ name, services }: ObjectDescription): boolean => ENTRANCE.test(name) && services.length === 0;

function factsOf({ floors, objects }: Layout, area: number): string {
  const things = objects.filter((each) => each.type !== 'site' && !each.exit && !isEntrance(each));
  const offering = things.filter(({ services }) => services.length > 0).length;
  return [
    `${figure(area)} m² to walk on${floors.length > 1 ? ` over ${floors.length} floors` : ''}`,
    counted(objects.filter(({ exit }) => exit).length, 'exit'),
    `${counted(things.length, 'named thing')}, ${offering} with something to offer`,
  ].join(', ');
}

export async function importFile(
  plan: string,
  { out, link, force, ...flags }: ImportFileOptions,
): Promise<ImportedFile> {
  if (resolve(out) === resolve(plan) || isPlan(disk, out))
    throw new UsageError(`--out needs a .yaml or .json file for the world, not the plan "${out}"`);
  const { told, imported } = await importBy(plan, flags);

  const tree = treeOf({ world: imported.world }, startOf(plan));
  const { inferred } = await resolveNames(disk, tree);
  const { world } = await locating(tree, () => compileSetting(parse(scenarioSchema, plainData(tree))));
  const layout = describeLayout(world);
  const unknown = inferred.flatMap(({ name, kind }) => (kind === null ? name : []));
  const message = `these names are unknown, so they offer nothing: ${listed(unknown)}`;
  const notes = [...imported.notes, ...(unknown.length > 0 ? [{ type: 'warning' as const, message }] : [])];

  const facts = factsOf(layout, world.site.walkableArea);
  const written = link ? linkTo(plan, out, imported, told) : imported.world;
  const comments = [`Imported from ${JSON.stringify(basename(plan))}.`, ...(link ? [] : describePlanNotes(notes))];
  const text = /\.json$/i.test(out) ? `${JSON.stringify(written, null, 1)}\n` : yamlOf(written, comments);
  const preview = join(dirname(out), `${parsePath(out).name}.preview.png`);
  const picture = await drawPreview(basename(plan), facts, layout, { ...imported, ...imported.workings() });
  writeSealed(new Map([[out, Buffer.from(text)], [preview, picture]]), force); // prettier-ignore

  const exits = layout.objects.filter(({ exit }) => exit).map(({ name }) => name);
  const startAreas = layout.objects.filter((each) => !each.exit && isEntrance(each)).map(({ name }) => name);
  return { world: out, preview, walkableArea: world.site.walkableArea, notes, facts, exits, startAreas };
}
