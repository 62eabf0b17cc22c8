// Answers are kept beside the file that raised the questions: those of `mall.txt` or `mall.yaml` in `mall.answers.json`.
import { existsSync } from 'node:fs';
import { join, parse as parsePath } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import * as z from 'zod/mini';
import { writeWhole } from '../../disk/write-whole.ts';
import { fieldKey, fields, format, name, named, orElse } from '../../engine/core/input/fields.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { questionOf, type Answers } from '../../lexicon/words/answers.ts';
import { installedWordNet } from '../../lexicon/words/installed-wordnet.ts';
import { readJson } from './json.ts';
import { splitLine } from './name-list.ts';
import { readSource, type Source } from './source.ts';
import { locating, plainData, type Tree } from './tree.ts';

const EMPTY = '{\n  "format": 1,\n  "answers": {}\n}\n';

const noun = name.check(
  z.refine(
    (synset) => installedWordNet().synset(synset)?.pos === 'n',
    'expected a noun of WordNet 3.0, such as "bench.n.01", or null',
  ),
);

const schema = fields({ format, answers: orElse(named(z.nullable(noun)), {}) });

export const answersFileOf = (input: string): string =>
  join(parsePath(input).dir, `${parsePath(input).name}.answers.json`);

function sourceFor(input: string): Source {
  const file = answersFileOf(input);
  const text = existsSync(file) ? readSource(file).text : '';
  return { file, text: text.trim() === '' ? EMPTY : text };
}

/** Empty if nothing has been answered. */
export async function readAnswers(input: string): Promise<Answers> {
  const tree = readJson(sourceFor(input));
  const { answers } = await locating(tree, () => parse(schema, plainData(tree)));
  return new Map(Object.entries(answers).map(([question, synset]) => [questionOf(splitLine(question)), synset]));
}

/** Leaves the rest of the file as it stands, comments included. */
export function keepAnswer(input: string, question: string, synset: string | null): void {
  const source = sourceFor(input);
  const keys = [...(readJson(source).content as Map<string, Tree>).keys()];
  const path = [keys.find((key) => fieldKey(key) === 'answers') ?? 'answers', question];
  const edits = modify(source.text, path, synset, { formattingOptions: { insertSpaces: true, tabSize: 2 } });
  writeWhole(source.file, applyEdits(source.text, edits));
}
