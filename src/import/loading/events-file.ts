import * as z from 'zod/mini';
import { fields, format, list } from '../../engine/core/input/fields.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { disk } from './disk.ts';
import { includeShapes, readTree } from './references.ts';
import { locating, plainData, type Tree } from './tree.ts';

const eventsFile = fields({ format, events: list(z.looseObject({})) });

/** A file with `events` as a scenario has them. What each holds is checked when it joins a scenario. */
export async function loadEvents(file: string): Promise<{ tree: Tree; events: object[] }> {
  const tree = readTree(disk, file);
  includeShapes(disk, tree);
  return { tree, events: await locating(tree, () => parse(eventsFile, plainData(tree)).events) };
}
