// Relations that users add, as conditions on two shapes in the language of scenarios.
import { allHold, Compiler } from '../../engine/core/expression/compiler.ts';
import { NO_TIME, Scope, type Subject } from '../../engine/core/expression/scope.ts';
import { Vocabulary, type Holder, type Value } from '../../engine/core/expression/vocabulary.ts';
import { distance } from '../../engine/core/geometry/region.ts';
import { refuse } from '../../engine/core/input/input-error.ts';
import { nameKey, unknownName } from '../../engine/core/input/names.ts';
import { COLORS, SHAPE_TYPES } from '../look-schema.ts';
import { directionOf, pointOf, type Relation } from './relations.ts';
import type { Shape } from './shape.ts';

const SIDES = ['from', 'to'];
const DIRECTIONS = ['center', ...Array.from({ length: 12 }, (_, i) => `direct${i + 1}`)];

const termsOfShape = ({ type, color, center, size, rotation, inferred }: Shape): Record<string, Value> => {
  const [[x, y], [width, height]] = [center, size];
  return { type, color, rotation, inferred, x, y, width, height };
};

/** `in` is a word of the language, so here it is `inside`. */
function termsOfPair(from: Shape, to: Shape, connection = ''): Record<string, Value> {
  const words = connection.split(' ');
  return {
    inside: words.includes('in'),
    out: words.includes('out'),
    touch: words.includes('touch'),
    behind: words.includes('behind'),
    direction: directionOf(from, to),
    distance: distance(pointOf(from.center), pointOf(to.center)),
  };
}

const ANY = { type: 'irregular', color: 'black', center: [0, 0], size: [0, 0], rotation: 0, inferred: false } as Shape;

/** Refuses a faulty condition at once, and returns what finds the relations among the shapes of a picture. */
export function compileRelations(
  written: Record<string, string[]>,
): (shapes: readonly Shape[], relations: readonly Relation[]) => Relation[] {
  const vocabulary = new Vocabulary({});
  const valuesOf = (holder: Holder, terms: Record<string, Value>): number[] =>
    Object.entries(terms).map(([name, value]) => {
      vocabulary.declare(holder, name, value);
      return vocabulary.encode(value);
    });
  for (const label of [...SHAPE_TYPES, ...Object.keys(COLORS), ...DIRECTIONS]) vocabulary.encode(label);
  valuesOf('agent', termsOfPair(ANY, ANY));
  valuesOf('entity', termsOfShape(ANY));
  let pair: Subject[] = [];
  const compiler = new Compiler(vocabulary, {
    subject(name, path) {
      const side = SIDES.indexOf(nameKey(name));
      return side < 0 ? refuse(path, unknownName('shape', name, SIDES)) : () => pair[side];
    },
    place: (_, path) => refuse(path, 'write "inside" for the connection in'),
  });
  const known = { labels: [...vocabulary.labels], attributes: structuredClone(vocabulary.attributes) };
  const compiled = Object.entries(written).map(([connection, texts]) => ({
    connection,
    conditions: compiler.conditions(texts, { agent: true, self: false, portable: false }, ['relations', connection]),
  }));
  for (const [{ name, holder, types }, path] of compiler.firstReads)
    if (types.length === 0)
      refuse(
        path,
        unknownName(
          'word',
          name,
          known.attributes[holder].map((one) => one.name),
        ),
      );
  for (const [label, path] of compiler.words.strayLabels) refuse(path, unknownName('label', label, known.labels));

  return (shapes, relations) => {
    const scope = new Scope(NO_TIME);
    const connections = new Map(relations.map(({ from, to, connection }) => [`${from} ${to}`, connection]));
    const subjects = shapes.map((shape): Subject => {
      return { id: shape.id, at: scope, values: valuesOf('entity', termsOfShape(shape)), pending: [] };
    });
    return (compiled.length > 0 ? shapes : []).flatMap((from, a) =>
      shapes.flatMap((to, b) => {
        if (a === b) return [];
        pair = [subjects[a], subjects[b]];
        scope.values = valuesOf('agent', termsOfPair(from, to, connections.get(`${from.id} ${to.id}`)));
        return compiled
          .filter(({ conditions }) => allHold(conditions, scope))
          .map(({ connection }) => ({ from: from.id, to: to.id, connection, direction: directionOf(from, to) }));
      }),
    );
  };
}
