// Reads a sweep, and makes the scenario of each of its variants.
import { basename } from 'node:path';
import * as z from 'zod/mini';
import {
  complain,
  either,
  fieldKey,
  fields,
  format,
  list,
  name,
  named,
  optional,
  orElse,
  readAs,
  whole,
} from '../engine/core/input/fields.ts';
import { LIMITS } from '../engine/core/input/limits.ts';
import { parse } from '../engine/core/input/parse.ts';
import { disk } from '../import/loading/disk.ts';
import { loadFile, scenarioIn } from '../import/loading/load.ts';
import { fileNamedBy, readTree } from '../import/loading/references.ts';
import { refuseAt, requireFile } from '../import/loading/source.ts';
import { titleOf } from '../import/loading/title.ts';
import { entryOf, locating, plainData, rowsOf, type Tree } from '../import/loading/tree.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import { put } from './edits.ts';

const seedCount = readAs(whole(1, LIMITS.runs), (count) => Array.from({ length: count }, (_, i) => i + 1));

const seedList = list(whole(0, 2 ** 32 - 1)).check(
  z.superRefine((seeds, context) => {
    if (seeds.length === 0) complain(context, 'give at least one seed');
    if (new Set(seeds).size < seeds.length) complain(context, 'a seed is given twice, and would repeat its run');
  }),
);

const sweepSchema = fields({
  format,
  name: optional(name),
  scenario: z.string(),
  seeds: z.prefault(either(Array.isArray, seedList, seedCount), 10),
  vary: orElse(named(z.unknown()), {}),
});

export interface Variant {
  values: Record<string, unknown>;
  /** The scenario with every file in place, and its tree, by which faults are located. */
  load(): Promise<{ scenario: Scenario; tree: Tree }>;
}

export interface Sweep {
  title: string;
  /** The name of the scenario's file. */
  scenarioName: string;
  seeds: number[];
  variants: Variant[];
}

interface Choice {
  path: string;
  values: Tree;
  value: Tree;
}

function choicesIn(vary: Tree | undefined): Choice[][] {
  return [...(vary?.content instanceof Map ? vary.content : [])].map(([path, values]) => {
    if (fieldKey(path) === 'seed') refuseAt(values.key ?? values, 'seeds are varied by "seeds"');
    if (values.content instanceof Map)
      refuseAt(
        values.key ?? values,
        'expected a dotted path and a list of values, as in crowds.0.socket.cap: [20, 60]',
      );
    const choices = values.content === null ? [] : rowsOf(values).map((value) => ({ path, values, value }));
    return choices.length > 0 ? choices : refuseAt(values.key ?? values, 'give at least one value');
  });
}

function variantOf(file: string, choices: Choice[]): Variant {
  return {
    values: Object.fromEntries(choices.map(({ path, value }) => [path, plainData(value)])),
    async load() {
      const loaded = await loadFile(disk, file, (tree) => {
        // A whole is put in place before its parts.
        for (const { path, values, value } of choices.toSorted((a, b) => a.path.length - b.path.length))
          put(tree, path, values.key ?? values, value);
      });
      return { scenario: await locating(loaded.tree, () => scenarioIn(loaded)), tree: loaded.tree };
    },
  };
}

/** The variants are every combination of the values, with the last path changing fastest. */
export async function readSweep(file: string): Promise<Sweep> {
  const tree = readTree(disk, file);
  if (entryOf(tree, 'world'))
    refuseAt(tree, 'this is a scenario: a sweep is a file of its own, with "scenario", "seeds" and "vary"');
  const { seeds } = await locating(tree, () => parse(sweepSchema, plainData(tree)));
  const scenario = fileNamedBy(entryOf(tree, 'scenario')!);
  requireFile(disk, scenario, Infinity, entryOf(tree, 'scenario'));
  const choices = choicesIn(entryOf(tree, 'vary'));
  const count = choices.reduce((product, { length }) => product * length, 1);
  if (count > LIMITS.variants || count * seeds.length > LIMITS.runs) {
    const limits = `the most is ${LIMITS.variants} variants and ${LIMITS.runs} runs`;
    refuseAt(tree, `this makes ${count} variants and ${count * seeds.length} runs: ${limits}`);
  }
  const combinations = choices.reduce<Choice[][]>(
    (starts, next) => starts.flatMap((start) => next.map((choice) => [...start, choice])),
    [[]],
  );
  return {
    title: titleOf(file, tree),
    scenarioName: basename(scenario),
    seeds,
    variants: combinations.map((chosen) => variantOf(scenario, chosen)),
  };
}
