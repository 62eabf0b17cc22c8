import { applyEdits, modify } from 'jsonc-parser';
import { writeWhole } from '../../disk/write-whole.ts';
import { fieldKey } from '../../engine/core/input/fields.ts';
import { answersSource } from './answers-file.ts';
import { disk } from './disk.ts';
import { readJson } from './json.ts';
import type { Tree } from './tree.ts';

/** Leaves the rest of the file as it stands, comments included. */
export function keepAnswer(input: string, question: string, synset: string | null): void {
  const source = answersSource(disk, input);
  const keys = [...(readJson(source).content as Map<string, Tree>).keys()];
  const path = [keys.find((key) => fieldKey(key) === 'answers') ?? 'answers', question];
  const edits = modify(source.text, path, synset, { formattingOptions: { insertSpaces: true, tabSize: 2 } });
  writeWhole(source.file, applyEdits(source.text, edits));
}
