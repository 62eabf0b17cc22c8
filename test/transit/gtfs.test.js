// Timetables from GTFS feeds.
import { strToU8, zipSync } from 'fflate';
import { filesInMemory, loadScenario } from 'throngway/files';
import { expect, test } from 'vitest';
import { crowd, rect, run } from '../engine/scenes.js';

const FEED = {
  'stops.txt':
    'stop_id,stop_name,parent_station\nHBF,"Central, Main",\nP1,Central 1,HBF\nP2,Central 2,HBF\nA,Avenue,\nZ,Zoo,\n',
  'routes.txt': 'route_id,route_short_name\nr1,S1\nr2,Night\nr3,Loop\n',
  'trips.txt':
    'route_id,service_id,trip_id\nr1,week,morning\nr2,week,owl\nr3,week,loop\nr1,extra,special\nr1,week,untimed\n',
  'calendar.txt':
    'service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\nweek,1,1,1,1,1,0,0,20260101,20260630\n',
  'calendar_dates.txt': 'service_id,date,exception_type\nweek,20260304,2\nextra,20260307,1\n',
  'frequencies.txt': 'trip_id,start_time,end_time,headway_secs\nloop,0:20:00,0:50:00,900\n',
  'stop_times.txt': [
    'trip_id,arrival_time,departure_time,stop_headsign,stop_id,stop_sequence',
    ...['morning,0:05:00,0:05:00,,A,1', 'morning,0:09:00,0:10:00,"Zoo, ""East""",P1,2', 'morning,0:20:00,0:20:00,,Z,3'],
    ...['owl,24:30:00,24:30:00,,P2,2', 'owl,23:50:00,23:50:00,,A,1', 'owl,24:40:00,24:40:00,,Z,3'],
    ...['loop,9:00:00,9:00:00,,A,1', 'loop,9:02:00,9:02:00,,P1,2', 'loop,9:09:00,9:09:00,,A,3'],
    ...['special,0:44:00,0:44:00,,A,1', 'special,0:45:00,0:45:00,,P1,2'],
    ...['untimed,0:50:00,0:50:00,,A,1', 'untimed,,,,P2,2', 'untimed,0:58:00,0:58:00,,Z,3'],
  ].join('\n'),
};

const zipped = (feed, folder = '') => [
  ['feed.zip', zipSync(Object.fromEntries(Object.entries(feed).map(([name, text]) => [folder + name, strToU8(text)])))],
];
const loose = (feed) => Object.entries(feed).map(([name, text]) => [`feed/${name}`, text]);

function load(timetable, files = zipped(FEED)) {
  const stops = [
    {
      name: 'stop',
      doors: [[5, 5]],
      timetable: { gtfs: files[0][0].split('/')[0], stop: 'HBF', date: '2026-03-03', ...timetable },
    },
  ];
  const scenario = {
    starts: '00:00',
    world: { walkable: rect(0, 0, 10, 5), stops },
    crowds: [crowd('porter', 'occupants', { at: [[1, 1]] })],
  };
  return loadScenario('s.json', filesInMemory(new Map([['s.json', JSON.stringify(scenario, null, 1)], ...files])));
}

const departures = async (...args) =>
  (await run(await load(...args), { tracks: false }))
    .events('depart')
    .map(({ time, detail }) => `${Math.round(time / 60)} ${detail}`);

const TUESDAY = ['10 S1', '22 Loop', '30 Night', '37 Loop', '54 S1'];

test('a station has the calls of its platforms: headways, untimed stops and last night past 24:00 among them', async () => {
  expect(await departures({})).toEqual(TUESDAY);
});

test('calendars and their exceptions say what runs', async () => {
  expect(await departures({ date: '2026-03-02' })).toEqual(TUESDAY.filter((call) => call !== '30 Night'));
  expect(await departures({ date: 20260307 })).toEqual(['30 Night', '45 S1']);
});

test('a stop and routes are chosen by id or by name', async () => {
  expect(await departures({ stop: 'central 2' })).toEqual(['30 Night', '54 S1']);
  expect(await departures({ stop: 'Central, Main', routes: ['loop', 'r2'] })).toEqual(TUESDAY.slice(1, 4));
});

test('a feed reads the same from a folder, in a folder of its zip, and as a spreadsheet saves it', async () => {
  const resaved = (change) =>
    Object.fromEntries(Object.entries(FEED).map(([name, text]) => [name.toUpperCase(), change(text)]));
  const windows = (text) =>
    `\uFEFF${text.replace(/^.*/, (header) => header.toUpperCase().replaceAll(',', ', ')).replaceAll('\n', '\r\n\r\n')}`;
  const semicolons = (text) => `Export of March\n${text.replace(/,(?! )/g, ';')}`;
  const calls = async (files) => (await load({}, files)).world.stops[0].timetable.calls;
  const oldMac = (text) => text.replaceAll('\n', '\r');
  const unicodeText = (text) => Buffer.from(`\uFEFF${text.replace(/,(?! )/g, '\t')}`, 'utf16le');
  const floats = (text) => text.replace(/(?<=,)\d+(?=,|$)/gm, '$&.0');
  const saved = [windows, oldMac, unicodeText, floats].map((change) => loose(resaved(change)));
  for (const files of [loose(FEED), zipped(FEED, 'gtfs/'), zipped(resaved(semicolons)), ...saved])
    expect(await calls(files)).toEqual(await calls(zipped(FEED)));
});

test.each([
  [{ stop: 'Centrl 1' }, FEED, /s\.json:\d+:\d+: unknown stop "Centrl 1"; did you mean "Central 1"/],
  [
    { date: '2026-03-04' },
    FEED,
    /nothing calls at this stop on 2026-03-04; the nearest day with service is 2026-03-05/,
  ],
  [{ date: '2027-01-01' }, FEED, /the nearest day with service is 2026-06-30/],
  [{ date: '3 March' }, FEED, /expected a date/],
  [{ routes: 'S2' }, FEED, /unknown route "S2"/],
  [
    {},
    { ...FEED, 'stop_times.txt': FEED['stop_times.txt'].replace('0:10:00', 'ten') },
    /stop_times\.txt:3.*departure_time must be a time/,
  ],
  [
    {},
    { ...FEED, 'calendar.txt': FEED['calendar.txt'].replace('week,1', 'week,yes') },
    /calendar\.txt:2.*monday must be 0 or 1, not "yes"/,
  ],
  [
    {},
    { ...FEED, 'stop_times.txt': FEED['stop_times.txt'].replace('Z,3', 'Z,last') },
    /stop_times\.txt:4.*stop_sequence must be a number/,
  ],
  [{}, { 'stops.txt': FEED['stops.txt'] }, /has a file routes\.txt/],
])('%j is refused with its place', async (timetable, feed, message) => {
  await expect(load(timetable, zipped(feed))).rejects.toThrow(message);
});

test('a name that a feed in a code page garbles is refused with that cause', async () => {
  const stops = Buffer.from(FEED['stops.txt'].replace('Zoo', 'Zoë'), 'latin1');
  await expect(load({ stop: 'Zoë' }, loose({ ...FEED, 'stops.txt': stops }))).rejects.toThrow('stops.txt is not UTF-8');
});

test('a file that is no zip is refused', async () => {
  await expect(load({}, [['feed.zip', 'not a zip']])).rejects.toThrow(/no zip file/);
});
