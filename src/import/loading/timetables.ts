// Puts the calls of the GTFS feeds that a world's stops name in their places.
import { join } from 'pathe';
import { fieldKey } from '../../engine/core/input/fields.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { addTo } from '../../engine/core/numeric/maps.ts';
import type { Request } from '../gtfs/calls.ts';
import type { Files } from './files.ts';
import { fileNamedBy } from './references.ts';
import { refuseAt, requireFile } from './source.ts';
import { entryOf, locating, rowsOf, textOf, treeOf, type Tree } from './tree.ts';

const FEED_KEYS = ['gtfs', 'stop', 'date', 'routes'];

function requestIn(timetable: Tree, row: number): Request {
  const [stop, date, routes] = ['stop', 'date', 'routes'].map((key) => entryOf(timetable, key));
  if (!stop || !date)
    refuseAt(
      timetable,
      'a timetable from a feed needs a stop and a date, as in {gtfs: feed.zip, stop: ID, date: 2026-03-02}',
    );
  const path = ['world', 'stops', row, 'timetable'];
  return { stops: rowsOf(stop).map(textOf), date: textOf(date), routes: routes && rowsOf(routes).map(textOf), path };
}

/** `scenario` has the world under `world`. */
export async function includeTimetables(files: Files, scenario: Tree): Promise<void> {
  const stops = entryOf(entryOf(scenario, 'world'), 'stops');
  const byFeed = new Map<string, { timetable: Tree; named: Tree; request: Request }[]>();
  for (const [row, stop] of (stops ? rowsOf(stops) : []).entries()) {
    const timetable = entryOf(stop, 'timetable');
    const named = entryOf(timetable, 'gtfs');
    if (timetable && named) addTo(byFeed, fileNamedBy(named), { timetable, named, request: requestIn(timetable, row) });
  }
  for (const [path, asking] of byFeed) {
    const [{ Feed }, { callsIn }] = await Promise.all([import('../gtfs/feed.ts'), import('../gtfs/calls.ts')]);
    const read = (file: string): Uint8Array => {
      requireFile(files, file, LIMITS.feedBytes, asking[0].named);
      return files.read(file);
    };
    const inFolder = (file: string): Uint8Array | undefined => {
      const name = files.list(path).find((other) => other.toLowerCase() === file);
      return name === undefined ? undefined : read(join(path, name));
    };
    const feed = files.stat(path)?.type === 'folder' ? new Feed(path, inFolder) : Feed.inZip(path, read(path));
    const answers = await locating(scenario, () =>
      callsIn(
        feed,
        asking.map(({ request }) => request),
      ),
    );
    asking.forEach(({ timetable, named }, i) => {
      const kept = [...(timetable.content as Map<string, Tree>)].filter(([key]) => !FEED_KEYS.includes(fieldKey(key)));
      timetable.content = new Map([...kept, ['calls', treeOf(answers[i], named)]]);
    });
  }
}
