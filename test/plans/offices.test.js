// A building large enough for the import to divide it, in each format.
import { expect, test } from 'vitest';
import { officesOf, WRITERS } from './offices.js';
import { imported, middleOf, near, refusal } from './plans.js';

const building = officesOf(30);

test.each(['dxf', 'geojson', 'tmx'])('every room of a .%s is found, and can be reached', async (format) => {
  const plan = await imported(`a.${format}`, WRITERS[format](building));
  const middles = plan.things.filter(({ name }) => /^(kitchen|office|café|toilets)/.test(name)).map(middleOf);
  const xs = middles.map(([x]) => x).sort((a, b) => a - b);
  const wanted = building.rooms.map(({ x }) => x - 3).sort((a, b) => a - b);
  expect(xs.map((x) => x - xs[0])).toEqual(wanted.map((x) => near(x, 0.2)));
  expect(plan.cutOff).toEqual([]);
});

test.each(['dxf', 'svg', 'png', 'glb'])('the walls of a .%s stand where they are drawn', async (format) => {
  const plan = await imported(`a.${format}`, WRITERS[format](building), { scale: format === 'png' ? 0.1 : 1 });
  const up = (y) => ({ svg: building.height - y, png: building.height + 1 - y })[format] ?? y;
  for (const { x, y } of building.rooms) {
    const places = [[x + 3, y + 1.5], [x + 1.5, y + 0.1], [x + 3, y + 0.1], [x + 0.1, y + 2]]; // prettier-ignore
    expect(places.map(([east, north]) => plan.isFloor(east, up(north)))).toEqual([true, true, false, false]);
  }
});

test('a DXF from before 2007 is in the code page that it names, or in 1252', async () => {
  const text = WRITERS.dxf({ ...building, rooms: building.rooms.slice(0, 3) });
  const namesIn = async (header, encoding) => {
    const bytes = Buffer.from(text.replace('$ACADVER\n1\nAC1027', header), encoding);
    return Object.keys((await imported('a.dxf', bytes)).world.areas);
  };
  expect(await namesIn('$ACADVER\n1\nAC1021', 'utf8')).toContain('café');
  expect(await namesIn('$ACADVER\n1\nAC1015', 'latin1')).toContain('café');
  expect(await namesIn('$PROJECTNAME\n1\nHVAC2024', 'latin1')).toContain('café');
  expect(await namesIn('$DWGCODEPAGE\n3\nANSI_1251', 'latin1')).toContain('cafй');
});

test("OpenStreetMap's tags are read in any letter case, and names in either form of Unicode", async () => {
  const text = WRITERS.geojson(officesOf(2));
  const typed = text.replace(/"(indoor|room|corridor|steps)"/g, (tag) => tag.toUpperCase()).normalize('NFD');
  expect((await imported('a.geojson', typed)).world).toEqual((await imported('a.geojson', text)).world);
});

test('WKT may have heights, empty members and any letter case, and a fault has its place', async () => {
  const text =
    'SRID=1; geometryCollection (Point EMPTY, MULTIPOINT ((1 1), 2 2), PolygonZ((0 0 1,9 0 1,9 4.0e0 1,0 +4 1)))';
  expect((await imported('a.wkt', text)).area()).toBe(36);
  expect(await refusal('a.wkt', 'POLYGON ((0 0,\n 9,5 0))')).toBe('a.wkt:2:3: expected a WKT polygon, with y here');
});
