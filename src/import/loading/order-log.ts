// The log of what was said to a served run: a line of JSON with its seed, and one for each thing said.
import { directing } from '../../engine/direction/schema.ts';
import { amount, fields, format, whole } from '../../engine/core/input/fields.ts';
import { InputError } from '../../engine/core/input/input-error.ts';
import { parse } from '../../engine/core/input/parse.ts';
import type { Scenario } from '../../engine/scenario/schema.ts';
import type { PeopleOptions, Populated } from '../../inhabitants/populate.ts';
import { includeSynonyms } from './direction.ts';
import { disk } from './disk.ts';
import { peopleIn, type LoadedFile } from './load.ts';
import { readSource, refuseAt } from './source.ts';
import { entryOf, locating, plainData } from './tree.ts';

const header = fields({
  format,
  seed: whole(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  duration: amount('time', 0),
});

/** A file's scenario with the lexicon's synonyms, which a run that is directed only from outside would lack. */
export async function directable(loaded: LoadedFile, options?: PeopleOptions): Promise<Populated> {
  const { scenario, reasons } = await locating(loaded.tree, () => peopleIn(loaded, options));
  if (entryOf(loaded.tree, 'synonyms')) return { scenario, reasons };
  await includeSynonyms(disk, loaded.tree, loaded.inferences);
  const synonyms = plainData(entryOf(loaded.tree, 'synonyms')!) as Scenario['synonyms'];
  return { scenario: { ...scenario, synonyms }, reasons };
}

/** The keys of a scenario that make it repeat a logged run. A last line that a crash has cut short is left out. */
export function readOrderLog(file: string): Pick<Scenario, 'seed' | 'duration' | 'replay'> {
  const source = readSource(disk, file);
  // JSON leaves U+2028 as it is, which `.` would take for the end of a line.
  const lines = [...source.text.matchAll(/\S[^\r\n]*/g)];
  const read = <T>({ 0: line, index }: RegExpExecArray, schema: (data: unknown) => T): T[] => {
    try {
      return [schema(JSON.parse(line))];
    } catch (error) {
      if (error instanceof InputError) refuseAt({ source, offset: index }, error.problems[0]);
      const isCutShort = index > lines[0].index && index + line.length === source.text.length;
      return isCutShort ? [] : refuseAt({ source, offset: index }, 'expected a line of JSON, as serve --log writes it');
    }
  };
  if (lines.length === 0) refuseAt({ source, offset: 0 }, 'the file is empty');
  const [{ seed, duration }] = read(lines[0], (data) => parse(header, data));
  return {
    seed,
    duration,
    replay: lines.slice(1).flatMap((line) => read(line, (data) => parse(directing.replay, [data])[0])),
  };
}
