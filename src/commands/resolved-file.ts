// Writes what was loaded as one file, which needs no other file and no lexicon.
import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Document, isMap, visit } from 'yaml';
import { writeWhole } from '../disk/write-whole.ts';
import { fieldKey } from '../engine/core/input/fields.ts';
import type { LoadedFile } from '../import/loading/load.ts';
import { entryOf, plainData, type Tree } from '../import/loading/tree.ts';
import { UsageError } from './usage-error.ts';

function filesOf({ source, content }: Tree, files = new Set<string>()): Set<string> {
  files.add(source.file);
  if (content instanceof Object) for (const part of content.values()) filesOf(part, files);
  return files;
}

/** A `scenario` that has been made for it is written in its place. */
export function writeResolved({ kind, tree }: LoadedFile, out: string, force = false, scenario?: object): void {
  const data = scenario ?? (plainData(kind === 'world' ? entryOf(tree, 'world')! : tree) as object);
  const isVersioned = Object.keys(data).some((key) => fieldKey(key) === 'format');
  const whole = isVersioned ? data : { format: 1, ...data };
  writeData(whole, [...filesOf(tree)], out, force);
}

/** What is short, such as a point or a plain service, stands on one line. */
function yamlOf(data: object): string {
  const document = new Document(data, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, path) {
      node.flow =
        path.length > 3 &&
        (JSON.stringify(node).length < 90 || (!isMap(node) && /^[-\d.,[\]e]*$/.test(JSON.stringify(node))));
      return node.flow ? visit.SKIP : undefined;
    },
  });
  return document.toString({ lineWidth: 120, flowCollectionPadding: false });
}

/** JSON for a `.json` file, and otherwise YAML. */
export function writeData(whole: object, inputs: readonly string[], out: string, force = false): void {
  const text = /\.json$/i.test(out) ? `${JSON.stringify(whole, null, 1)}\n` : yamlOf(whole);
  writeFresh(Buffer.from(text), inputs, out, force, '--out');
}

/** Replaces a file that differs only by `force`, and never one of the `inputs`. `flag` is the one that named it. */
export function writeFresh(bytes: Buffer, inputs: readonly string[], out: string, force = false, flag: string): void {
  if (existsSync(out)) {
    if (!statSync(out).isFile()) throw new UsageError(`${flag} needs the name of a file, and "${out}" is a folder`);
    if (inputs.some((file) => realpathSync(file) === realpathSync(out)))
      throw new UsageError(`"${out}" is being read: write to another file`);
    if (!force && !readFileSync(out).equals(bytes))
      throw new UsageError(`"${out}" exists: write to another file, or replace it with --force`);
  }
  mkdirSync(dirname(out), { recursive: true });
  writeWhole(out, bytes);
}
