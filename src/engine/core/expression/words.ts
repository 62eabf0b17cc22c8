// Decides whether a bare word is an attribute or a label.
import { refuse, type Path } from '../input/input-error.ts';
import { nameKey } from '../input/names.ts';
import { parseAssignment, type Assignment, type Reference, type Syntax } from './syntax.ts';
import type { Attribute, Holder, Value, Vocabulary } from './vocabulary.ts';

export const GIVEN_NAMES: readonly string[] = ['me', 'population', 'time', 'clock', 'stay', 'alarm'];

export const isGiven = ({ owner, name }: Reference): boolean =>
  owner === undefined && GIVEN_NAMES.includes(nameKey(name));

/** The attribute that is true of a demographic's members. The prefix keeps its name free for use as a label. */
export const membership = (demographic: string): string => `demographic: ${demographic}`;

export const isMembership = (attribute: string): boolean => attribute.startsWith(membership(''));

const holderOf = ({ owner }: Reference): Holder => (owner === undefined ? 'agent' : 'entity');

const isWord = (syntax: Syntax): syntax is Reference & { owner: undefined } =>
  syntax.type === 'name' && syntax.owner === undefined && !isGiven(syntax);

function exampleOf({ operator, value }: Assignment): Value {
  if (operator !== '=') return 0;
  if (value.type === 'label') return value.name;
  const logical = value.type === 'binary' && !'+-*/%'.includes(value.operator);
  return logical || value.type === 'truth' || value.type === 'not' || value.type === 'in' ? true : 0;
}

export class Words {
  /** Labels that are compared with and that nothing is known to hold, for warning of a misspelt one. */
  readonly strayLabels = new Map<string, Path>();

  constructor(private readonly vocabulary: Vocabulary) {}

  /** Notes what effects set. Call it on all of them before any expression that reads those attributes is compiled. */
  declareEffects(lists: readonly { texts: readonly string[]; path: Path }[]): void {
    const all = lists.flatMap(({ texts, path }) => texts.map((text, i) => parseAssignment(text, [...path, i])));
    const copies = all.filter(({ operator, value }) => operator === '=' && value.type === 'name' && !isGiven(value));
    const targets = new Set(all.map(({ target }) => this.vocabulary.attribute(holderOf(target), target.name)));
    const declare = ({ target }: Assignment, example: Value): unknown =>
      this.vocabulary.declare(holderOf(target), target.name, example);
    const copying = new Set(copies);
    for (const assignment of all) if (!copying.has(assignment)) declare(assignment, exampleOf(assignment));

    for (const assignment of copies) {
      const word = assignment.value as Reference;
      const source = this.vocabulary.find(holderOf(word), word.name);
      const { types } = this.vocabulary.attribute(holderOf(assignment.target), assignment.target.name);
      const isSet = source !== undefined && (source.types.length > 0 || targets.has(source));
      if (isWord(word) && !isSet && (types.length === 0 || types.includes('string'))) declare(assignment, word.name);
      else if (source?.types.length) types.push(...source.types.filter((type) => !types.includes(type)));
      else declare(assignment, 0);
    }
  }

  /** The two sides of a comparison, with each bare word that is a label turned into one. */
  compared({ operator, left, right }: Extract<Syntax, { type: 'binary' }>, path: Path): Syntax[] {
    if (left.type === 'clock' || right.type === 'clock') {
      // `time > 08:30` can only mean the time of day.
      return [left, right].map((part) =>
        part.type === 'name' && isGiven(part) && nameKey(part.name) === 'time' ? { ...part, name: 'clock' } : part,
      );
    }
    if (operator !== '==' && operator !== '!=') {
      const label = [left, right].find(
        (part) =>
          part.type === 'label' || (isWord(part) && !this.declared(part) && this.vocabulary.hasLabel(part.name)),
      );
      if (label) refuse(path, `labels have no order, so "${operator}" cannot compare them; use == or !=`);
      return [left, right];
    }
    const leftIsLabel = isWord(left) && !this.declared(left) && right.type === 'name' && this.holdsLabels(right);
    const parts = leftIsLabel ? [this.beside(left, right, path), right] : [left, this.beside(right, left, path)];
    for (const part of parts) {
      if (part.type === 'label' && !this.vocabulary.hasLabel(part.name)) this.strayLabels.set(part.name, path);
    }
    return parts;
  }

  /** What `word` means when it is compared with `other`, or assigned to it. */
  beside(word: Syntax, other: Syntax, path: Path): Syntax {
    if (!isWord(word) || other.type !== 'name' || isGiven(other)) return word;
    const label: Syntax = { type: 'label', name: word.name };
    if (!this.declared(word)) return this.holdsLabels(other) || !this.declared(other) ? label : word;
    if (this.holdsLabels(other) && (this.vocabulary.hasLabel(word.name) || !this.holdsLabels(word))) {
      const { name } = word;
      refuse(
        path,
        `"${name}" could be a label or the attribute of that name; write '${name}' for the label, or rename the attribute`,
      );
    }
    return word;
  }

  /** A word that is no attribute, but names a demographic, asks whether the agent belongs to it. */
  meant(word: Reference): Reference {
    const member: Reference = { type: 'name', name: membership(word.name) };
    return isWord(word) && !this.declared(word) && this.declared(member) ? member : word;
  }

  private declared(reference: Reference): Attribute | undefined {
    const attribute = this.vocabulary.find(holderOf(reference), reference.name);
    return attribute?.types.length ? attribute : undefined;
  }

  private holdsLabels(reference: Reference): boolean {
    return this.declared(reference)?.types.includes('string') ?? false;
  }
}
