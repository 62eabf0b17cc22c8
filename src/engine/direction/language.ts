// What direction asks of a language. The engine reads no English itself: it is handed a reader that gives it statements.
import type { Calendar } from '../core/input/fields.ts';
import type { Problem } from '../core/input/input-error.ts';
import type { Goal } from '../decision/goal.ts';
import type { World } from '../world/world.ts';
import type { Whom } from './condition.ts';
import type { Statement } from './statement.ts';

export interface Position {
  line: number;
  column: number;
}

/** A statement before it has been taken. Its name is its label, if it has one. */
export type Reading = Omit<Statement, 'id' | 'by'>;

export interface Command {
  kind: 'command';
  verb: 'withdraw' | 'why' | 'rules' | 'sign off' | 'sign on';
  text: string;
  /** What it is about: as typed, where, and the keys of the labels that this may mean. */
  object: { text: string; at: Position; labels: string[]; isEverything: boolean };
}

/** The moment at which a text is read, and what the statements that are already there test and state. */
export interface Background {
  now: number;
  isTested(key: string, of: Whom | undefined): boolean;
  isStated(key: string, isPersonal: boolean): boolean;
  hasLabel(key: string): boolean;
  /** Whether the text is only being checked, and will not run. */
  isChecking: boolean;
  /** Asked before each sentence, so that a text which takes too long is refused. */
  hasTime?: () => boolean;
}

export interface Text {
  sentences: { at: Position; meanings: (Reading | Command)[] }[];
  warnings: Problem[];
  /** What it says of people and the world, as typed, for completing later texts. */
  phrases: Set<string>;
}

/** For one world as it now is. A fault in a text is thrown as an `InputError` with its line and column. */
export interface Reader {
  read(text: string, background: Background): Text;
  readPath(text: string): Goal[];
  complete(text: string, said: { rules: string[]; facts: string[] }): { from: number; options: string[] };
}

export interface Language {
  /** The keys of `bodies` are the names of those that a program has placed, whenever a text is read. */
  readerFor(
    scene: Calendar & {
      world: World;
      crowds: string[];
      synonyms: Record<string, string[]>;
      bodies?: ReadonlyMap<string, unknown>;
    },
  ): Reader;
  /** The same for all the ways of writing one label. */
  labelKey(label: string): string;
}
