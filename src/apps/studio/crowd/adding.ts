// Putting any crowd into the open world.
import { dirname, relative } from 'pathe';
import { areaOf, clamp } from '../../../geometry.ts';
import type { Scenario } from '../../../index.ts';
import { regionOfRings } from '../../../render.ts';
import { filesOfKind, freePath, kindOf, titleOf } from '../files/catalogue.ts';
import { fileAt, openFile } from '../files/workspace.ts';
import { ask } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { notify, setView } from '../shell/view.ts';
import { isSame } from '../text/data.ts';
import { edit, editText, freeName, Part } from '../text/part.ts';
import { crowdParts, currentDraft, editedDraft, scenarioPart } from '../world/items.ts';
import { builtIn, Character } from './profile.ts';

const BUILT_IN = {
  visitors: 'all ages, with everyday needs',
  walkers: 'only want to leave',
  occupants: 'stay until an alarm',
};

interface SavedCrowd {
  name: string;
  /** What it is like, or where it is kept. */
  note: string;
  /** As a file in this folder would write it. */
  profileFrom(folder: string): unknown;
}

/** A copy in which the files that it names are found from another folder. */
function rehomed(profile: Part, folder: string): unknown {
  if (profile.text) return builtIn(profile) ? profile.value : relative(folder, profile.namedFile);
  const copy = structuredClone(profile.value) as Record<string, unknown>;
  for (const named of [profile.at('extends'), profile.at('scores')])
    if (named.exists && (named.name !== 'scores' || named.text.includes('.')))
      copy[named.name] = rehomed(named, folder);
  return copy;
}

/** The user's own come before the examples. */
export function savedCrowds(): SavedCrowd[] {
  const ownFirst = (paths: string[]): string[] =>
    paths.toSorted((a, b) => Number(a.startsWith('examples/')) - Number(b.startsWith('examples/')));
  const inFile = (path: string): SavedCrowd[] => {
    if (kindOf(path) === 'profile')
      return [{ name: titleOf(path), note: path, profileFrom: (folder) => relative(folder, path) }];
    const written = Part.of(path)
      .at('crowds')
      .rows.filter((crowd) => crowd.at('profile').entries.length > 0);
    return written.map((crowd) => ({
      name: crowd.at('name').text,
      note: titleOf(path),
      profileFrom: (folder) => rehomed(crowd.at('profile'), folder),
    }));
  };
  return [
    ...Object.entries(BUILT_IN).map(([name, note]) => ({ name, note, profileFrom: () => name })),
    ...ownFirst(filesOfKind('profile', 'scenario')).flatMap(inFile),
  ];
}

const rounded = <T>(data: T): T =>
  JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'number' ? Number(value.toFixed(2)) : value)));

interface Way {
  area: unknown;
  floor?: string;
  elevation?: number;
  rate: number;
  attributes?: object;
}

/**
 * Those with nothing to do but leave are found inside. All others use the entrances of the crowds that are there,
 * or else come in as `throngway run` lets visitors in.
 */
function spawnsFor(crowd: Part, ways: Way[]): object[] {
  const { layout } = useRun.getState().resolution!.world!;
  const character = Character.ofCrowd(crowd);
  if (
    character.entries('slices').length === 0 &&
    character.entries('ambitions').every((one) => one.at('want').text === 'gone')
  ) {
    const squareMetres = areaOf(layout.floors.flatMap(({ walkable }) => regionOfRings(walkable)));
    return [{ count: Math.round(clamp(squareMetres / 10, 5, 2000)) }];
  }
  const entrances = crowdParts()
    .flatMap((other) => other.at('socket', 'spawn').rows)
    .filter((spawn) => spawn.at('rate').exists && spawn.at('area').exists)
    .map((spawn) => ({
      area: structuredClone(spawn.at('area').value),
      floor: spawn.at('floor').value,
      elevation: spawn.at('elevation').value,
      attributes: spawn.at('attributes').value,
    }))
    .filter((way, i, all) => all.findIndex((other) => isSame(way, other)) === i);
  const perMinute = (rate: number): string => `${Number((60 * rate).toPrecision(2))}/min`;
  const total = ways.reduce((sum, { rate }) => sum + rate, 0);
  if (entrances.length > 0)
    return entrances.map((way) => ({ ...way, rate: perMinute(total / entrances.length), arrivals: 'poisson' }));
  return ways.map(({ area, floor, elevation, rate, attributes }) => ({
    area: rounded(area),
    ...(floor && floor !== layout.floors[0].name && { floor }),
    elevation: elevation && rounded(elevation),
    rate: perMinute(rate),
    arrivals: 'poisson',
    attributes,
  }));
}

/** As in `throngway run`, those who come in by an exit do not leave by it at once. */
function barTurningBack(visit: Scenario): void {
  const { world, things, hasPlanFile } = editedDraft();
  const unmatched = things.filter(({ home }) => home === 'objects');
  for (const { name, requires } of [visit.world.objects ?? []].flat() as { name: string; requires?: unknown }[]) {
    const at = unmatched.findIndex((item) => item.name === name);
    const part = at < 0 ? undefined : unmatched.splice(at, 1)[0].part;
    const conditions = [requires].flat().filter((condition) => /^entrance != /.test(String(condition)));
    if (conditions.length !== 1 || part?.at('requires').rows.some(({ value }) => value === conditions[0])) continue;
    if (part) part.at('requires').append(conditions[0]);
    else if (hasPlanFile) world.at('objects').append({ name, requires: conditions });
  }
}

/** A world in a file of its own gets a scenario beside it. */
export async function addCrowd(saved: SavedCrowd): Promise<void> {
  const visit = await ask((engine) => engine.visit());
  if (!visit) return notify('Mend the world first, or draw its floor: the crowd needs somewhere to come in.');
  const { file } = scenarioPart();
  const isBare = kindOf(file) !== 'scenario';
  const target = isBare ? freePath(`${titleOf(file)} with ${saved.name}`, dirname(file)) : file;
  const name = freeName(
    saved.name,
    crowdParts().map((crowd) => crowd.at('name').text),
  );
  const [{ socket }] = visit.crowds as unknown as { socket: { spawn: Way[] } }[];
  const { world, things } = currentDraft();
  const addedExits = ([visit.world.objects ?? []].flat() as { name: string }[]).filter(
    (object) => /^way out \d$/.test(object.name) && !things.some((thing) => thing.name === object.name),
  );
  const index = crowdParts().length;
  edit(() => {
    if (isBare) Part.of(target).set({ format: 1, duration: '20 min', world: relative(dirname(file), file) });
    for (const exit of addedExits) world.at('objects').append(rounded({ ...exit, requires: undefined }));
    const crowd = Part.of(target)
      .at('crowds')
      .append({ name, profile: saved.profileFrom(dirname(target)) });
    const spawn = spawnsFor(crowd, socket.spawn);
    const isFirst = crowdParts().every((other) =>
      other.at('socket', 'spawn').rows.every((way) => !way.at('rate').exists),
    );
    if (isFirst && spawn.some((way) => 'attributes' in way && way.attributes)) barTurningBack(visit);
    crowd.at('socket').set({ spawn });
  });
  if (fileAt(target)) openFile(target);
  setView({ crowd: index });
}

/** Moves a profile that is written in place into a file, for other worlds to use. */
export function saveApart(crowd: Part): void {
  const path = freePath(crowd.at('name').text, dirname(crowd.file));
  const profile = crowd.at('profile');
  edit(() => {
    if (profile.excerpt) {
      editText(path, `${profile.at('format').exists ? '' : 'format: 1\n'}${profile.excerpt}`);
      profile.remove();
    } else Part.of(path).set({ format: 1, ...(profile.value as object) });
    profile.set(relative(dirname(crowd.file), path));
  });
}
