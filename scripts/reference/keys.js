// The keys of a scenario, from the JSON Schema that the build writes for editors.
import { readFileSync } from 'node:fs';
import { code, definitions } from './markdown.js';

/** Each has a heading, the path to its keys, and the page that explains them. `#1` is the second form of a value. */
const SECTIONS = [
  ['Scenario', '', 'scenarios'],
  ['Event', 'events', 'scenarios'],
  ['World', 'world', 'worlds'],
  ['Kind or module', 'world.kinds', 'worlds'],
  ['Object or area', 'world.objects', 'worlds', 'world.kinds'],
  ['Service', 'world.kinds.services', 'worlds'],
  ['Stairs', 'world.stairs', 'buildings'],
  ['Lift', 'world.lifts', 'buildings', 'world.stairs'],
  ['Link', 'world.links', 'games'],
  ['Stop', 'world.stops', 'stops'],
  ['Timetable', 'world.stops.timetable', 'stops'],
  ['Part of a look', 'world.kinds.look', 'shapes'],
  ['Crowd', 'crowds', 'crowds'],
  ['Profile', 'crowds.profile', 'crowds'],
  ['Ambition', 'crowds.profile.ambitions', 'crowds'],
  ['Slice', 'crowds.profile.slices', 'crowds'],
  ['Socket', 'crowds.socket', 'crowds'],
  ['Spawn', 'crowds.socket.spawn', 'crowds'],
  ['Smoke in an area', 'smoke#1', 'smoke'],
  ['Smoke from FDS', 'smoke', 'smoke'],
  ['Measures', 'measures', 'results'],
  ['Counting line', 'measures.lines', 'results'],
  ['Measuring area', 'measures.areas', 'results', 'measures.lines'],
];

const wordsOf = (schema) => schema.enum ?? schema.allOf?.[0].enum;

function entryOf([key, schema], required = []) {
  const usual = schema.default === undefined ? [] : [`default ${code(schema.default)}`];
  const notes = [...(required.includes(key) ? ['required'] : []), ...usual];
  const words = wordsOf(schema) && `One of ${wordsOf(schema).map(code).join(', ')}.`;
  return {
    term: code(key) + (notes.length > 0 ? ` (${notes.join(', ')})` : ''),
    meaning: [schema.description, words].filter(Boolean).join(' '),
  };
}

export function keysPage() {
  const root = JSON.parse(readFileSync('dist/scenario.schema.json', 'utf8'));

  /** The mappings with fixed keys that a value may be, or may hold in a list or under names. */
  function formsOf(schema) {
    if (schema?.$ref) return formsOf(root.definitions[schema.$ref.split('/').at(-1)]);
    if (!schema || schema.properties) return schema ? [schema] : [];
    return [schema.anyOf, schema.allOf, schema.items, schema.additionalProperties].flat().flatMap(formsOf);
  }
  const formAt = (path) =>
    (path.match(/[^.]+/g) ?? []).reduce((form, step) => {
      const [key, index = 0] = step.split('#');
      return formsOf(form.properties[key])[index];
    }, root);

  const sections = SECTIONS.flatMap(([heading, path, page, likePath]) => {
    const { properties, required } = formAt(path);
    const like = likePath ? formAt(likePath).properties : {};
    const isShared = ([key, { description }]) => description && like[key]?.description === description;
    const shared = Object.entries(properties).filter(isShared);
    const entries = Object.entries(properties).filter((entry) => !isShared(entry));
    const above = { term: shared.map(([key]) => code(key)).join(', '), meaning: 'As above.' };
    return [
      `## [${heading}](../${page}.md)`,
      definitions([...entries.map((entry) => entryOf(entry, required)), ...(shared.length > 0 ? [above] : [])]),
    ];
  });
  return [
    '# Scenario keys',
    'Each heading links to the page that explains its keys. Defaults are in metres and seconds.',
    ...sections,
  ];
}
