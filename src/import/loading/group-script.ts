// The script of "An Architecture to Guide Crowds Using a Rule-Based Behavior System", read as crowds.
import { fieldKey, format } from '../../engine/core/input/fields.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { unknownName } from '../../engine/core/input/names.ts';
import { parse } from '../../engine/core/input/parse.ts';
import type { InputError } from '../../engine/core/input/input-error.ts';
import type { Files } from './files.ts';
import { fileNamedBy, includeProfile } from './references.ts';
import { readSource, refuseAt, type Place, type Source } from './source.ts';
import { treeOf, type Tree } from './tree.ts';

/** Some words of a file, with their place. */
type Text = Place & { content: string };

const KEYS = ['GROUP', 'NB_AGENTS', 'GROUP_NATURE', 'PATH_DEFINITION', 'BASIC_POSTURE', 'START', 'PROFILE'] as const;
const CONTROLS = new Map(Object.entries({ autonomous: 'scripted', guided: 'guided', semantic: 'semantic' }));

type Group = Partial<Record<(typeof KEYS)[number], Text>>;

/** Square metres for each person of a group that starts at a point. */
const ROOM = 1;
const POINT = /^(?:go(?:es)? to\s+)?[([]?\s*(-?[\d.]+)\s*[,;\s]\s*(-?[\d.]+)\s*[)\]]?(?:$|[\s,;])/i;

/** Those that are neither empty nor comments, trimmed. */
function linesIn({ source, offset, content }: Text): Text[] {
  return [...content.matchAll(/\S.*/g)].flatMap(({ 0: line, index }) => {
    const text = { source, offset: offset + index, content: line.replace(/(?<!\S)#.*/, '').trimEnd() };
    if (text.content.length > LIMITS.expressionLength)
      refuseAt(text, `a line may have at most ${LIMITS.expressionLength} characters`);
    return text.content ? text : [];
  });
}

const wholeOf = (source: Source): Text => ({ source, offset: 0, content: source.text });

/** A script may begin with `FORMAT 1`, which holds for the files that it names too. Gives the lines after that. */
function afterFormat(lines: Text[]): Text[] {
  const version = /^format[\s:=]+(.*)/i.exec(lines[0]?.content ?? '')?.[1];
  if (version === undefined) return lines;
  try {
    parse(format, version);
  } catch (error) {
    refuseAt(lines[0], (error as InputError).problems[0]);
  }
  return lines.slice(1);
}

function groupsIn(source: Source): Group[] {
  const groups: Group[] = [];
  for (const line of afterFormat(linesIn(wholeOf(source)))) {
    const [head, word] = /^((?:group[ -](?=nature))?(?:(?:nb|path|basic)[ -])?[^\s:=]*)[\s:=]*/i.exec(line.content)!;
    const key =
      KEYS.find((known) => fieldKey(known) === fieldKey(word)) ?? refuseAt(line, unknownName('key', word, KEYS));
    const value = {
      source,
      offset: line.offset + head.length,
      content: line.content.slice(head.length).replace(/^"(.*)"$/, '$1'),
    };
    if (value.content === '') refuseAt(value, `${key} needs a value`);
    if (key === 'GROUP') groups.push({});
    const group = groups.at(-1) ?? refuseAt(line, 'expected GROUP and a name first');
    if (group[key]) refuseAt(line, `${key} is given twice in this group`);
    group[key] = value;
  }
  return groups.length > 0 ? groups : refuseAt(wholeOf(source), 'expected GROUP and a name');
}

/** Each path begins with a line `PATH`, which a file with only one may leave out. */
function pathsIn(file: Text): Text[] {
  const headings = [...file.content.matchAll(/^[ \t]*path(?![a-z]).*$/gim)];
  const starts = [0, ...headings.map((heading) => heading.index + heading[0].length)];
  const paths = starts.map((offset, i) => ({
    ...file,
    offset,
    content: `${file.content.slice(offset, headings[i]?.index).trimEnd()}\n`,
  }));
  const empty = paths.find((path, i) => (i > 0 || paths.length === 1) && linesIn(path).length === 0);
  return empty
    ? refuseAt(empty, 'a path needs a point, a place or an action')
    : paths.filter((path) => linesIn(path).length > 0);
}

/** A posture on each line, and after it its share unless all are equally likely. */
function posturesIn(file: Text): Tree {
  const postures = linesIn(file).map((line): [string, Tree] => {
    const [, name, share] = /^(.*?)(?:[\s:,;=]+(\d[\d.]*\s*%?))?$/.exec(line.content)!;
    return [name.replace(/\s+/g, ' '), { ...line, content: share ?? 1 }];
  });
  const names = new Set<string>();
  for (const [name, place] of postures) {
    if (names.has(name)) refuseAt(place, `"${name}" is given twice`);
    names.add(name);
  }
  const unshared = postures.filter(([, { content }]) => content === 1);
  if (unshared.length % postures.length > 0) refuseAt(unshared[0][1], 'give every posture a share, or none');
  return postures.length > 0
    ? { ...file, content: new Map(postures) }
    : refuseAt(file, 'expected a posture on each line');
}

function spawnAt(start: Text, count: number, attributes: object): Tree {
  const [, x, y] = POINT.exec(start.content)?.map(Number) ?? [];
  const area =
    x === undefined
      ? start.content.replace(/^(go(es)? to\s+)?(the\s+)?/i, '')
      : { circle: [x, y, Math.sqrt((count * ROOM) / Math.PI) + 0.3] };
  return treeOf({ area, count, attributes }, start);
}

function crowdOf(files: Files, group: Group): Tree {
  const { GROUP, NB_AGENTS, GROUP_NATURE, PATH_DEFINITION, BASIC_POSTURE, START, PROFILE } = group;
  const fileAt = (named: Text): Text => wholeOf(readSource(files, fileNamedBy(named), named));
  const name = GROUP!;
  const count = Number((NB_AGENTS ?? refuseAt(name, 'this group needs NB_AGENTS')).content);
  if (!/^\d+$/.test(NB_AGENTS!.content) || count > LIMITS.agents)
    refuseAt(NB_AGENTS!, `expected a whole number up to ${LIMITS.agents}, in digits alone`);
  const nature = GROUP_NATURE?.content ?? (PATH_DEFINITION ? 'autonomous' : 'guided');
  const control =
    CONTROLS.get(nature.toLowerCase()) ??
    refuseAt(
      GROUP_NATURE!,
      unknownName(
        'nature',
        nature,
        [...CONTROLS.keys()].map((key) => key.toUpperCase()),
      ),
    );
  if (control === 'scripted' && !PATH_DEFINITION)
    refuseAt(GROUP_NATURE!, 'an AUTONOMOUS group needs a PATH_DEFINITION');
  const paths = PATH_DEFINITION ? pathsIn(fileAt(PATH_DEFINITION)) : [];
  const starts =
    paths.length > 0
      ? paths.map((path) => START ?? linesIn(path)[0])
      : [START ?? refuseAt(name, 'this group needs a START: an area or a point')];
  const spawn = starts.map((start, i) =>
    spawnAt(start, Math.ceil((count - i) / starts.length), control === 'scripted' ? { path: i + 1 } : {}),
  );

  const at = (content: Tree['content']): Tree => ({ ...name, content });
  const record = (entries: Record<string, Tree | undefined>): Tree =>
    at(new Map(Object.entries(entries).filter((entry): entry is [string, Tree] => !!entry[1])));
  const base = PROFILE ?? at('walkers');
  includeProfile(files, base, []);
  return record({
    name,
    control: at(control),
    profile: record({ extends: base, traits: record({ posture: BASIC_POSTURE && posturesIn(fileAt(BASIC_POSTURE)) }) }),
    paths: control === 'scripted' ? at(paths) : undefined,
    socket: record({ spawn: at(spawn) }),
  });
}

export const crowdsInScript = (files: Files, source: Source): Tree[] =>
  groupsIn(source).map((group) => crowdOf(files, group));
