// From the texts on a drawing to named rooms and things.
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { inflate, subtract } from '../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, boxAround, centreOf, contains, type Region } from '../../engine/core/geometry/region.ts';
import { addTo } from '../../engine/core/numeric/maps.ts';
import { Atlas } from './atlas.ts';
import type { Label, Level, Thing } from './drawing.ts';
import { Groups, Parts, type Part } from './parts.ts';
import { roleOfName, tidyName, wayOf } from './roles.ts';
import { roomShape, roomsIn, sharedAmong, withDoorsShut } from './rooms.ts';
import { withoutHoles } from './shapes.ts';
import { fittingCalled, useOfRoom } from './uses.ts';

/** Half the widths of the doorways that are shut, in turn, in search of the room that a label has to itself. */
const HALF_DOORWAYS = [0.3, 0.5, 0.8, 1.3, 2];
/** Square metres. */
const LARGEST_FITTING = 7;

const isMeasure = (text: string): boolean => /\d\s*(['"°%]|[x×]\s*\d|(m|cm|mm|ft|sq)\b|m[²2])|^[\d\s.,]*$/i.test(text);

/** A name, and not a measurement, a code or a remark. */
const isName = (text: string): boolean =>
  (/\p{L}{3}|\p{L}&\p{L}/u.test(text) || useOfRoom(text) !== undefined) &&
  text.split(' ').length <= 4 &&
  !isMeasure(text) &&
  !/[:=@]|\b(in|on|to|with|per|see|min|max|typ) /i.test(text);

const isFitting = ({ text }: Label): boolean => fittingCalled(text) !== undefined && !useOfRoom(text);

/** Letters are spaced out, or set one by one for their kerning: `B A TH`. */
function closedUp(text: string): string {
  const word = text.replaceAll(' ', '');
  return /(^| )\p{L}\p{L}?( |$)/u.test(text) && !useOfRoom(text) && useOfRoom(word) ? word : text;
}

/** Joins the lines of each name that is written on several. */
function wholeNames(labels: readonly Label[]): Label[] {
  const lines = labels.map((label) => ({ ...label, text: tidyName(label.text) }));
  const [index, groups] = [new BoxIndex(lines, ({ at }) => boxAround(at, 0)), new Groups<Label>()];
  for (const line of lines) {
    for (const other of index.nearest(line.at, 4, 2.2 * line.height))
      if (
        Math.abs(other.height - line.height) < 0.05 * line.height &&
        [line, other].every(({ text }) => /\p{L}{3}/u.test(text) || !isMeasure(text))
      )
        groups.join(line, other);
  }
  const names = new Map<Label, Label[]>();
  for (const line of lines) addTo(names, groups.of(line), line);
  return [...names.values()]
    .map((own) => {
      const text = own
        .toSorted((a, b) => (Math.abs(a.at.y - b.at.y) > a.height ? b.at.y - a.at.y : 0))
        .map((line) => line.text);
      return {
        text: closedUp(text.join(' ').trim()),
        at: centreOf(boundsOf([own.map(({ at }) => at)])),
        height: own[0].height,
      };
    })
    .filter(({ text }) => isName(text));
}

/** A kitchen and a dining room that no wall parts each get their end of the space. */
function sharedRooms(names: readonly Label[], floor: Region): [Label, Region][] {
  const index = new BoxIndex(names, ({ at }) => boxAround(at, 0));
  return (names.length > 0 ? roomsIn(floor) : []).flatMap((room) => {
    const within = index.touching(boundsOf(room)).filter(({ at }) => contains(room, at.x, at.y));
    const shares = sharedAmong(room, within.map(({ at }) => at)); // prettier-ignore
    return within.flatMap((name): [Label, Region][] =>
      areaOf(shares.get(name.at)!) > 1 ? [[name, roomShape(shares.get(name.at)!)]] : [],
    );
  });
}

/** A label names the smallest of the `outlines` round it, or else the room in which it is the largest text. */
export function thingsLabelled(
  labels: readonly Label[],
  level: Level,
  floor: Region,
  outlines: Region[] = [],
): Thing[] {
  const names = wholeNames(labels);
  const [index, regions] = [new BoxIndex(names, ({ at }) => boxAround(at, 0)), new Map<Label, Region>()];
  for (const outline of outlines.toSorted((a, b) => areaOf(a) - areaOf(b))) {
    const held = index.touching(boundsOf(outline)).filter(({ at }) => contains(outline, at.x, at.y));
    const fits = held.length === 1 && !(isFitting(held[0]) && areaOf(outline) > LARGEST_FITTING);
    if (fits && !regions.has(held[0])) regions.set(held[0], outline);
  }
  const [most, atlas, shut] = [0.5 * areaOf(floor), new Atlas(floor), withDoorsShut(floor, level.doors)];
  for (const half of HALF_DOORWAYS) {
    if (names.every((name) => regions.has(name) || isFitting(name))) break;
    const [parts, held] = [new Parts(shut, half), new Map<Part | undefined, Label[]>()];
    for (const name of names.filter((each) => !isFitting(each))) addTo(held, parts.nearest(name.at, half)?.part, name);
    for (const [part, within] of held) {
      const rooms = within.filter(({ text }) => useOfRoom(text));
      const [first, second] = (rooms.length > 0 ? rooms : within).sort((a, b) => b.height - a.height);
      if (!part || part.area > most || regions.has(first) || second?.height > 0.9 * first.height) continue;
      regions.set(first, atlas.sharedWith(withoutHoles(inflate(part.core, half))));
    }
  }
  const left = names.filter((name) => !regions.has(name) && useOfRoom(name.text) && !wayOf(roleOfName(name.text)));
  for (const [name, region] of sharedRooms(left, subtract(shut, [...regions.values()]))) regions.set(name, region);
  return names.flatMap((label): Thing[] => {
    const [region, role] = [regions.get(label), roleOfName(label.text)];
    const thing = { name: label.text, level, at: label.at };
    if (region && isFitting(label)) return [{ ...thing, role: 'object', region, solid: true, isLabel: true }];
    // A room called the entry is a hall, whereas the word by itself marks a door.
    if (wayOf(role) && !region) return [{ ...thing, role: wayOf(role)!, isLabel: true }];
    return role && !region ? [] : [{ ...thing, role: region ? 'area' : 'object', region, isLabel: true }];
  });
}
