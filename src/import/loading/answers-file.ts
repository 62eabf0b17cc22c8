// Answers are kept beside the file that raised the questions: those of `mall.txt` or `mall.yaml` in `mall.answers.json`.
import { join, parse as parsePath } from 'pathe';
import * as z from 'zod/mini';
import { fields, format, name, named, orElse } from '../../engine/core/input/fields.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { questionOf, type Answers } from '../../lexicon/words/answers.ts';
import type { Files } from './files.ts';
import { readJson } from './json.ts';
import { splitLine } from './name-list.ts';
import { readSource, type Source } from './source.ts';
import { locating, plainData } from './tree.ts';
import { wordNetIn } from './wordnet.ts';

const EMPTY = '{\n  "format": 1,\n  "answers": {}\n}\n';

export const answersFileOf = (input: string): string =>
  join(parsePath(input).dir, `${parsePath(input).name}.answers.json`);

export function answersSource(files: Files, input: string): Source {
  const file = answersFileOf(input);
  const text = files.stat(file) ? readSource(files, file).text : '';
  return { file, text: text.trim() === '' ? EMPTY : text };
}

/** Empty if nothing has been answered. */
export async function readAnswers(files: Files, input: string): Promise<Answers> {
  const wordnet = await wordNetIn(files);
  const noun = name.check(
    z.refine(
      (synset) => wordnet.synset(synset)?.pos === 'n',
      'expected a noun of WordNet 3.0, such as "bench.n.01", or null',
    ),
  );
  const schema = fields({ format, answers: orElse(named(z.nullable(noun)), {}) });
  const tree = readJson(answersSource(files, input));
  const { answers } = await locating(tree, () => parse(schema, plainData(tree)));
  return new Map(Object.entries(answers).map(([question, synset]) => [questionOf(splitLine(question)), synset]));
}
