import fc from 'fast-check';
import { createSimulation, InputError, restoreSimulation } from 'throngway';
import { packSnapshot, unpackSnapshot } from 'throngway/snapshots';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { bundleOf } from '../bundle.js';
import { launchChromium } from '../chromium.js';
import { everything, observe } from './everything.js';

let snapshot, bytes;

beforeAll(async () => {
  const simulation = await createSimulation({ ...everything, duration: 30 });
  while (simulation.time < 15) simulation.step();
  snapshot = simulation.save();
  bytes = await packSnapshot(snapshot);
});

test('the file gives back the snapshot, in under a quarter of the size of its JSON', async () => {
  expect(await unpackSnapshot(bytes)).toEqual(JSON.parse(JSON.stringify(snapshot)));
  expect(bytes.length).toBeLessThan(JSON.stringify(snapshot).length / 4);
});

test('one file after another is written, with long text anywhere', async () => {
  for (const length of [10, 100, 1_000_000, 100]) {
    const named = { format: 1, scenario: { name: 'é'.repeat(length) }, state: { population: {} } };
    expect((await unpackSnapshot(await packSnapshot(named))).scenario.name === named.scenario.name).toBe(true);
  }
});

test("a browser reads Node's file, and Node the browser's", async () => {
  const bundle = await bundleOf('snapshots.js', 'snapshots');
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: bundle.code });
  const again = await page.evaluate(async (bytes) => {
    const { packSnapshot, unpackSnapshot } = window.snapshots;
    return packSnapshot(await unpackSnapshot(bytes.buffer));
  }, bytes);
  expect(await unpackSnapshot(again)).toEqual(await unpackSnapshot(bytes));
});

test('a changed, shortened or lengthened file is refused, unless the change touches nothing that it holds', async () => {
  const place = fc.nat(bytes.length - 1);
  const harm = fc.oneof(
    fc.tuple(fc.oneof(fc.nat(50), place), fc.nat(7)).map(([at, bit]) => bytes.with(at, bytes[at] ^ (1 << bit))),
    place.map((length) => bytes.slice(0, length)),
    fc.uint8Array({ minLength: 1 }).map((more) => Buffer.concat([bytes, more])),
  );
  const refused = fc.asyncProperty(harm, (harmed) =>
    unpackSnapshot(harmed)
      .then(
        (read) => expect(read).toEqual(JSON.parse(JSON.stringify(snapshot))),
        (error) =>
          expect([error.constructor, error.message]).toEqual([InputError, expect.stringMatching(/damaged|update/)]),
      )
      .then(() => true),
  );
  await fc.assert(refused, { seed: 1, numRuns: 80 });
});

test.each([
  ['state.population: .*"population" does not match', (copy) => delete copy.state.population.bodies.velocity],
  ['state.population: .*"population" does not match', (copy) => copy.state.population.agents.reverse()],
  ['state.minds: .*"minds" does not match', (copy) => copy.state.minds.rows.pop()],
  ['state.totals: .*lacks "totals"', (copy) => delete copy.state.totals],
  ['save.people: .*"people" does not match', (copy) => delete copy.state && copy.save.people.pop()],
  ['save.things: .*lacks "things"', (copy) => delete copy.state && delete copy.save.things],
  ['format: .*update it', (copy) => (copy.format = 99)],
])('a snapshot that was changed is refused by name: %s', async (complaint, harm) => {
  const copy = JSON.parse(JSON.stringify(snapshot));
  harm(copy);
  await expect(restoreSimulation(copy)).rejects.toThrow(new RegExp(`^${complaint}`));
});

test('a snapshot opens after a database has sorted its keys', async () => {
  const sorted = (_, value) =>
    value?.constructor === Object && !value.format
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const state = JSON.parse(JSON.stringify(snapshot.state, sorted));
  expect((await restoreSimulation({ ...snapshot, state })).time).toBe(15);
});

test('a fork goes on as a scenario that had its events from the start, and can be saved in turn', async () => {
  const crate = { name: 'box', shape: { rect: [1020, 7, 1, 1] } };
  const events = [{ set: 'turnstile.open = false' }, { at: 24, add: crate }, { every: 7, set: 'button.cups = 0' }];
  const timed = [{ ...events[0], at: 15 }, events[1], { ...events[2], at: 22 }];
  const whole = await createSimulation({ ...everything, duration: 30, events: [...everything.events, ...timed] });
  while (whole.time < 15) whole.step();
  const fork = await restoreSimulation((await restoreSimulation(snapshot, { events })).save());
  expect(observe(fork)).toEqual(observe(whole));
  expect(fork.describeObject('box').solid).toBe(true);
});

test.each([
  [{ remove: 'kiosq' }, /^events.1.remove.0: .*did you mean "kiosk"/],
  [{ at: 14, remove: 'kiosk' }, /^events.1.at: this is before the snapshot, at 15 s/],
  [{ sett: 'door.open' }, /^events.1.sett: .*did you mean "set"/],
])("a fork's event %j is refused", async (event, complaint) => {
  await expect(restoreSimulation(snapshot, { events: [{ set: 'door.open' }, event] })).rejects.toThrow(complaint);
});
