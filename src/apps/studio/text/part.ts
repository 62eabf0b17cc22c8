// A value in a file, through which the forms and the drawing tools read and change the text.
import { dirname, join } from 'pathe';
import type { Path } from '../../../index.ts';
import { setTexts, textOf } from '../files/workspace.ts';
import { notify } from '../shell/view.ts';
import { changed, isRecord, spelling, valueAt } from './data.ts';
import { documentOf, isDocumentFile } from './document.ts';
import { block } from './yaml-writing.ts';

type Change = (value: unknown) => unknown;
type Writer = (path: Path, change: Change) => void;

interface Pending {
  /** The new data of each file. */
  data: Map<string, unknown>;
  /** The texts that files are changed from, where those are not the workspace's. */
  texts: Map<string, string>;
  /** The files from which the user has deleted something, which takes its comments along. */
  pruned: Set<string>;
}

/** While an edit is being made. */
let pending: Pending | undefined;

/** With the changes of an edit that is under way. */
export const editedText = (file: string): string | undefined => pending?.texts.get(file) ?? textOf(file);

/** While a text is being typed and cannot be read, the forms and the plan show what it last said. */
const readable = new Map<string, unknown>();

function dataOf(file: string): unknown {
  const text = isDocumentFile(file) ? editedText(file) : undefined;
  if (text === undefined) readable.delete(file);
  else readable.set(file, documentOf(file, text).data ?? readable.get(file));
  return pending?.data.get(file) ?? readable.get(file);
}

function textFor(file: string, data: object): string | undefined {
  const old = editedText(file);
  return old === undefined ? `${block(data, '')}\n` : documentOf(file, old).rewritten(data, pending!.pruned.has(file));
}

/** Gives a file a whole text as a part of an edit, before any change to its parts. */
export const editText = (file: string, text: string): void => edit(() => void pending!.texts.set(file, text));

/** Makes all the changes one step to undo. Steps that follow closely with the same `gesture` join it. */
export function edit(changes: () => void, gesture?: string): void {
  if (pending) return changes();
  pending = { data: new Map(), texts: new Map(), pruned: new Set() };
  try {
    changes();
    const rewritten = [...pending.data].map(([file, data]) => [file, textFor(file, data as object)] as const);
    const texts = [...pending.texts, ...rewritten];
    pending = undefined;
    const stuck = texts.find(([, text]) => text === undefined);
    if (stuck)
      notify(`Nothing was changed: ${stuck[0]} has an error, or a form of YAML that only its text can change.`);
    else setTexts(Object.fromEntries(texts), gesture);
  } finally {
    pending = undefined;
  }
}

export class Part {
  private constructor(
    readonly file: string,
    readonly path: Path,
    readonly value: unknown,
    private readonly write: Writer,
  ) {}

  /** A file that does not exist is made by setting it. */
  static of(file: string): Part {
    const write: Writer = (path, change) =>
      edit(() => void pending!.data.set(file, changed(dataOf(file), path, change)));
    return new Part(file, [], dataOf(file), write);
  }

  get key(): string {
    return JSON.stringify([this.file, ...this.path]);
  }

  /** Its own key in the record that holds it. */
  get name(): string {
    return String(this.path.at(-1));
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** Empty unless it is a single value. */
  get text(): string {
    return this.exists && typeof this.value !== 'object' ? String(this.value) : '';
  }

  get entries(): Part[] {
    return isRecord(this.value) ? Object.keys(this.value).map((key) => this.child(key)) : [];
  }

  /** Without the empty ones. One row may stand without the brackets. */
  get rows(): Part[] {
    const rows = Array.isArray(this.value) ? this.value.map((_, i) => this.child(i)) : [this];
    return rows.filter(({ exists }) => exists);
  }

  /** The file that its text names. */
  get namedFile(): string {
    return join(dirname(this.file), this.text.trim().replaceAll('\\', '/'));
  }

  /** Its own lines, if they can stand as a file. */
  get excerpt(): string | undefined {
    return documentOf(this.file, textOf(this.file)!).excerpt(this.path);
  }

  /** Keys match in any spelling. */
  at(...path: Path): Part {
    return path.reduce<Part>(
      (part, step) => part.child(typeof step === 'number' ? step : spelling(part.value, step)),
      this,
    );
  }

  /** The YAML or JSON file that it names, or else itself. */
  follow(): Part {
    return isDocumentFile(this.text.trim()) && textOf(this.namedFile) !== undefined ? Part.of(this.namedFile) : this;
  }

  /** It reads as if it held this value, which is written out with the first change inside it. */
  assuming(value: unknown): Part {
    const { path, value: own } = this;
    const write: Writer = (inner, change) =>
      this.write(path, (old) => changed(old === own ? value : old, inner.slice(path.length), change));
    return new Part(this.file, path, value, write);
  }

  set(value: unknown): void {
    this.write(this.path, () => value);
  }

  /** Its comments go with it. Setting it to nothing leaves them. */
  remove(): void {
    edit(() => {
      pending!.pruned.add(this.file);
      this.set(undefined);
    });
  }

  /** Gives the new row. */
  append(value: unknown): Part {
    let row = 0;
    this.write(this.path, (old) => {
      const rows = [old ?? []].flat();
      row = rows.length;
      return [...rows, value];
    });
    return new Part(this.file, [...this.path, row], value, this.write);
  }

  /** Gives the entry under its new name. A name that is taken is refused. */
  rename(name: string): Part {
    const home = this.path.slice(0, -1);
    let given = name;
    this.write(home, (old) => {
      const taken = spelling(old, name);
      if (taken !== this.name && valueAt(old, taken) !== undefined) {
        notify(`The name "${name}" is taken.`);
        given = this.name;
      }
      const entries = Object.entries(old as object);
      return Object.fromEntries(entries.map(([key, value]) => [key === this.name ? given : key, value]));
    });
    return new Part(this.file, [...home, given], this.value, this.write);
  }

  private child(step: string | number): Part {
    return new Part(this.file, [...this.path, step], valueAt(this.value, step), this.write);
  }
}

/** `bench` if that is free, or else `bench 2` and so on. */
export function freeName(wanted: string, taken: Iterable<string>): string {
  const keys = new Set([...taken].map((name) => name.toLowerCase()));
  const stem = wanted.replace(/ \d+$/, '');
  let name = wanted;
  for (let n = 2; keys.has(name.toLowerCase()); n++) name = `${stem} ${n}`;
  return name;
}
