// Every edit changes only what it says, byte for byte.
import fc from 'fast-check';
import { createSimulation } from 'throngway';
import { filesInMemory, inspectFile } from 'throngway/files';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { bytesOf } from '../../src/apps/studio/files/bytes.ts';
import { editor, open, settled, thing } from './editor.js';

const { Part, textOf, currentDraft, reshape, shiftBy } = editor;

/** Each thing has its own lines, and each line a comment that says whose it is. */
const HALL = `# top
world: # world
  walkable: # floor
    # floor: the south side
    - [0, 0] # floor: a corner
    - [30 m, 0] # floor: b
    - [30 m, 20.0] # floor: c
    - [0, 20.0] # floor: d
  obstacles: # walls
    - RECT: [15, 0, 20 cm, 8] # wall: south
    - [
        [15, 10], # wall: a
        [15.2, 10], # wall: b
        [15.2, 20], [15, 20] # wall: c
      ] # wall: d
  areas: # areas
    lobby: # lobby
      # lobby: by the street
      rect: [1, 1, 4, 4] # lobby: metres
    nook: { shape: &spot { circle: [25, 15, 1] }, pace: 50% } # nook
  objects: # objects
    - { name: "gate",   kind: door, shape: { rect: [15, 8, 0.2, 2] } } # gate
    - name: desk # desk
      facing: North # desk: to the wall
      shape: # desk: its top
        rect: # desk: x, y, width, depth
          - 8.00005 # desk: x
          - 12 # desk: y
          - 2.0 # desk: width
          - 50 cm # desk: depth
    - { name: plant, shape: *spot } # plant
    - { name: street, kind: exit, at: [29, 1] } # street
crowds: # crowds
  - name: staff # staff
    profile: walkers # staff: for now
    socket: # socket
      spawn: # spawn
        area: { rect: [2, 12, 3, 3] } # spawn: where
        count: 5 # spawn: how many
# end
`;

const commentsIn = (text) => text.match(/# .*/g);
const ownerOf = (line) => /# (\w+)/.exec(line)?.[1];
const OWNERS = { walkable: 'floor', obstacles: 'wall', spawn: 'spawn' };
const ownerOfItem = ({ home, name }) => OWNERS[home] ?? name;

const coordinate = fc.integer({ min: -8, max: 70 }).map((halves) => halves / 2);
const point = fc.record({ x: coordinate, y: coordinate });
const FABRIC = ['floor', 'wall', 'walls'];

function use(name, ...points) {
  const [tool, draft] = [editor.TOOLS.find((one) => one.name === name), currentDraft()];
  tool.finish(tool.region(points, draft.things), points, draft, draft.things);
}

/** Each gives the owners whose lines it may change, and those whose comments may go. */
const OPERATIONS = {
  move(item, to) {
    reshape([item], shiftBy(to));
    return { changes: [ownerOfItem(item), ...(item.role === 'door' ? FABRIC : [])] };
  },
  turn(item, { x }) {
    editor.rotate([item], 15 * Math.round(x));
    return { changes: [ownerOfItem(item), ...(item.role === 'door' ? FABRIC : [])] };
  },
  pull(item, to) {
    const [corner] = item.region.flat();
    reshape([item], (at) => (at.x === corner?.x && at.y === corner.y ? to : at));
    return { changes: [ownerOfItem(item), ...(item.role === 'door' ? FABRIC : [])] };
  },
  copy(item, by) {
    editor.copyItems(currentDraft(), [item], by);
    return { changes: item.home === 'spawn' ? ['spawn'] : [] };
  },
  remove(item) {
    editor.removeItems([item]);
    return { changes: [ownerOfItem(item), 'walls'], deletes: [ownerOfItem(item)] };
  },
  rename(item) {
    if (item.home === 'areas' || item.home === 'objects') editor.renameItem(item, 'a: #1');
    return { changes: [item.name] };
  },
  fill({ home, part, name }) {
    const entity = home === 'areas' && part.at('rect').exists ? part.assuming({ shape: part.value }) : part;
    if (home === 'areas' || home === 'objects') entity.at('services', 'wait').set({ takes: '5 s' });
    return { changes: [name] };
  },
  counter(_, at) {
    editor.addCounter(currentDraft(), 'till', editor.boxRound(at, 2, 1), ['pay']);
    return { changes: [] };
  },
  hire(item, { x }) {
    if (item.home === 'objects') editor.setStaff(item, Math.abs(Math.round(x)));
    return { changes: [item.name] };
  },
  turningStairs(_, from, to) {
    use('Turning stairs', from, { x: to.x, y: from.y }, to);
    return { changes: [] };
  },
  passengers(_, from, to) {
    use('Stop', from, { x: from.x + 5, y: from.y + 2 });
    editor.setPassengers(editor.stopAt(currentDraft().world, 'platform 1'), to.x > 10 ? 'stop' : 'catches', 20);
    return { changes: [], steps: 2 };
  },
  addFloor() {
    editor.addFloor(currentDraft());
    return { changes: [] };
  },
  ...Object.fromEntries(
    // The Counter tool asks the worker, and the Scale tool changes everything.
    editor.TOOLS.filter(({ name }) => !['Counter', 'Scale'].includes(name)).map((tool) => [
      tool.name,
      async (_, from, to) => {
        const { things } = currentDraft();
        const region = tool.region([from, to], things);
        if (!editor.hasSize(region)) return { changes: [] };
        const done = tool.finish(region, [from, to], currentDraft(), things);
        editor.useNaming.getState().naming?.finish('sofa');
        await done;
        return { changes: { Floor: ['floor'], Door: FABRIC, Entrance: ['spawn'] }[tool.name] ?? [] };
      },
    ]),
  ),
};

const placesOf = () =>
  Object.fromEntries(currentDraft().things.map((item) => [ownerOfItem(item), [item.region, item.points]]));

test('any operation on the plan leaves all other lines, things and comments, and undo gives every byte back', async () => {
  const operation = fc.tuple(fc.constantFrom(...Object.keys(OPERATIONS)), fc.nat(), point, point);
  const property = fc.asyncProperty(operation, async ([name, pick, from, to]) => {
    open({ 'a.yaml': HALL });
    const [{ things }, places] = [currentDraft(), placesOf()];
    const { changes, deletes = [], steps = 1 } = await OPERATIONS[name](things[pick % things.length], from, to);
    const text = textOf('a.yaml');
    expect(editor.useView.getState().notice?.text ?? '').not.toMatch('Nothing was changed');
    expect(commentsIn(text)).toEqual(
      expect.arrayContaining(commentsIn(HALL).filter((one) => !deletes.includes(ownerOf(one)))),
    );
    // What shares a value with a changed thing gets that value written out.
    const touched = [...changes, ...(changes.includes('nook') ? ['plant'] : [])];
    const untouched = HALL.split('\n').filter((line) => ownerOf(line) && !touched.includes(ownerOf(line)));
    expect(text.split('\n').filter((line) => untouched.includes(line))).toEqual(untouched);
    for (const owner of ['lobby', 'nook', 'gate', 'desk', 'plant', 'street'])
      if (!changes.includes(owner)) expect(placesOf()[owner], owner).toEqual(places[owner]);
    for (let step = 0; step < steps; step++) {
      editor.undo();
      await settled();
    }
    expect(textOf('a.yaml')).toBe(HALL);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

describe('exactly', () => {
  const changed = (act) => {
    open({ 'a.yaml': HALL });
    act();
    return textOf('a.yaml');
  };

  test('a drag changes the numbers that move, and keeps units and finer digits', () => {
    expect(changed(() => reshape([thing('desk')], shiftBy({ x: 1, y: 0 })))).toBe(HALL.replace('8.00005', '9.00005'));
  });

  test('the Floor tool adds points to an outline', () => {
    const wing = [[30, 5], [35, 5], [35, 9], [30, 9]]; // prettier-ignore
    expect(changed(() => editor.layFloor(currentDraft(), [wing.map(([x, y]) => ({ x, y }))]))).toBe(
      HALL.replace('# floor: b\n', `$&${wing.map((corner) => `    - [${corner.join(', ')}]\n`).join('')}`),
    );
  });

  test('an area that gains a key keeps the lines of its shape', () => {
    const area = () => thing('lobby').part;
    expect(changed(() => area().assuming({ shape: area().value }).at('pace').set('80%'))).toBe(
      HALL.replace(/rect: \[1, 1.*/, 'shape:\n        $&\n      pace: 80%'),
    );
  });

  test('a profile takes its comments into a file of its own', () => {
    open({ 'a.yaml': 'crowds:\n  - name: staff\n    profile:\n      # surveyed\n      traits: { speed: 1 } # slow\n' });
    editor.saveApart(editor.crowdParts()[0]);
    expect(textOf('staff.yaml')).toBe('format: 1\n# surveyed\ntraits: { speed: 1 } # slow\n');
    expect(textOf('a.yaml')).toBe('crowds:\n  - name: staff\n    profile: staff.yaml\n');
  });

  test.each([
    ['a mark and mixed line ends', (text) => Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('a file with %s is saved so', (_, encode) => {
    const saved = bytesOf({ text: 'a: é\nb: 2\nc: 3\nd: 4', hasCrLf: true }, encode('a: é\nb: 1\r\nc: 3\rd: 4'));
    expect(Buffer.from(saved)).toEqual(encode('a: é\nb: 2\r\nc: 3\rd: 4'));
  });
});

describe('undo', () => {
  const TEXT = 'seed: 1\nduration: 5 min\n';
  const undone = async (elsewhere) => {
    open({ 'a.yaml': TEXT });
    Part.of('a.yaml').at('seed').set(2);
    editor.updateFile('a.yaml', { text: elsewhere });
    editor.undo();
    await settled();
    return textOf('a.yaml');
  };

  test('leaves what was changed elsewhere in the same file, and so does redo', async () => {
    expect(await undone('seed: 2\nduration: 9 min\n')).toBe('seed: 1\nduration: 9 min\n');
    editor.redo();
    await settled();
    expect(textOf('a.yaml')).toBe('seed: 2\nduration: 9 min\n');
  });

  test('passes over a step whose line was changed elsewhere', async () => {
    expect(await undone('seed: 3\nduration: 5 min\n')).toBe('seed: 3\nduration: 5 min\n');
    expect(editor.useView.getState().notice.text).toMatch('changed elsewhere');
  });
});

describe('what names a thing', () => {
  const FILES = {
    'a.yaml': `world: hall.yaml
rules: orders.txt
crowds:
  - name: guests
    profile:
      traits: { age: child }
      slices:
        mood: { demographics: { child: { share: 50% } } }
        pace: { demographics: { slow: { share: 50%, when: child and age == child } } }
    socket:
      spawn:
        - { area: Main Entrance, rate: 5/min }
        - { area: { circle: [19, 5, 1.5] }, count: 3, when: '\`side door\`.open' }
events:
  - { at: 1 min, remove: main entrance }
  - { at: 2 min, set: [till.cups = 0, '\`main entrance\`.busy = 1'] }
measures: { areas: { porch: main entrance } }
`,
    'b.yaml':
      'world: hall.yaml\ncrowds: { name: all, profile: walkers, socket: { spawn: { area: main entrance, count: 2 } } }\n',
    'hall.yaml': `walkable: { rect: [0, 0, 20, 10] }
objects:
  - { name: main entrance, kind: exit, shape: { rect: [0, 4, 1, 2] } }
  - { name: side door, kind: door, shape: { rect: [9, 0, 1, 1] } }
  - { name: till, at: [5, 5], attributes: { cups: 3 } }
  - { name: way out, kind: exit, shape: { rect: [18.5, 4, 1, 2] } }
`,
    'orders.txt': 'guests must go to the till\n',
  };
  async function errors() {
    const files = filesInMemory(new Map(Object.keys(FILES).map((path) => [path, textOf(path)])));
    return [...(await inspectFile('a.yaml', files)).errors, ...(await inspectFile('b.yaml', files)).errors];
  }

  test('follows its new name, in every scenario of its world', async () => {
    open(FILES);
    for (const [name, next] of Object.entries({ 'main entrance': 'front', 'side door': 'hatch', till: 'cash desk' }))
      editor.renameItem(thing(name), next);
    editor.renameCrowd(editor.crowdParts()[0], 'members');
    editor.renameDemographic(editor.crowdParts()[0].at('profile', 'slices', 'mood', 'demographics', 'child'), 'keen');
    expect(await errors()).toEqual([]);
    expect(textOf('orders.txt')).toBe('members must go to the cash desk\n');
    expect(textOf('a.yaml')).toMatch('when: keen and age == child');
    expect(textOf('b.yaml')).toBe(FILES['b.yaml'].replace('main entrance', 'front'));
  });

  test('goes with it, or stops its deletion if it is a condition or a rule', async () => {
    open(FILES);
    expect(['side door', 'till', 'main entrance'].map((name) => editor.removeItems([thing(name)]))).toEqual([
      false,
      false,
      true,
    ]);
    expect(await errors()).toEqual([]);
    const { crowds, events, measures } = parse(textOf('a.yaml'));
    expect([crowds[0].socket.spawn.length, events, measures.areas]).toEqual([
      1,
      [{ at: '2 min', set: ['till.cups = 0'] }],
      {},
    ]);
  });

  test('arrivals that are drawn round an exit move with it', () => {
    open(FILES);
    reshape([thing('way out')], shiftBy({ x: 0, y: 2 }));
    expect(textOf('a.yaml')).toBe(FILES['a.yaml'].replace('[19, 5,', '[19, 7,'));
  });
});

test('a deleted floor takes along what stands on it and whatever names it', async () => {
  const floor = (elevation) => `{ elevation: ${elevation}, walkable: { rect: [0, 0, 9, 9] } }`;
  open({
    'a.yaml': `world:
  floors: { ground: ${floor(0)}, first: ${floor(3)}, second: ${floor(6)} }
  lifts: [{ at: [2, 2], floors: [ground, first, second] }]
  objects: [{ name: crate, floor: first, at: [5, 5] }]
crowds: { name: all, profile: walkers, socket: { spawn: { floor: first, count: 3 } } }
events: [{ at: 5, remove: crate }]
measures: { lines: { gate: { from: [1, 1], to: [1, 3], floor: first } } }
`,
  });
  editor.removeFloor(1);
  const text = textOf('a.yaml');
  expect(text).not.toMatch(/first|crate/);
  expect((await inspectFile('a.yaml', filesInMemory(new Map([['a.yaml', text]])))).errors).toEqual([]);
});

describe('on uneven ground', () => {
  const RAMP = `navmesh:
  vertices: [[0, 0, 0], [20, 0, 2], [20, 10, 2], [0, 10, 0]]
  polygons: [[0, 1, 2, 3]]
obstacles:
  - { shape: { rect: [10, 0, 0.2, 10] }, elevation: 1 }
floors: { ground: { elevation: 0 }, roof: { elevation: 6 } }
stairs:
  - { from: { floor: ground, at: [2, 2] }, via: [7, 2], to: { floor: roof, at: [7, 8] } }
`;

  test('no tool lays a level floor, and a wall that is cut keeps its height', () => {
    open({ 'a.yaml': RAMP });
    use('Floor', { x: 0, y: 0 }, { x: 3, y: 3 });
    use('Door', { x: 10.1, y: 4 }, { x: 10.1, y: 5 });
    expect(textOf('a.yaml')).not.toMatch('walkable');
    expect(parse(textOf('a.yaml')).obstacles.map(({ elevation }) => elevation)).toEqual([1, 1]);
  });

  test('stairs move with their turns', () => {
    open({ 'a.yaml': RAMP });
    reshape([thing('stairs')], shiftBy({ x: 1, y: 0 }));
    expect(textOf('a.yaml')).toBe(RAMP.replace('[2, 2]', '[3, 2]').replaceAll('[7, ', '[8, '));
  });
});

describe('what the tools make works', () => {
  const ROOM = `duration: 3 min
world:
  walkable: { rect: [0, 0, 40, 12] }
  objects: [{ name: street, kind: exit, shape: { rect: [0, 4, 0.5, 4] } }]
`;
  const at = (x, y) => ({ x, y });
  const inspected = () => inspectFile('a.yaml', filesInMemory(new Map([['a.yaml', textOf('a.yaml')]])));
  async function summary() {
    const { errors, scenario } = await inspected();
    expect(errors).toEqual([]);
    const simulation = await createSimulation(scenario);
    while (!simulation.finished) simulation.step();
    return simulation.summary();
  }
  const addCrowd = (crowd) => Part.of('a.yaml').at('crowds').append(crowd);

  test('a stop brings and takes its passengers, who follow its name and go with it', async () => {
    open({ 'a.yaml': ROOM });
    use('Stop', at(10, 9), at(35, 12));
    const stop = editor.stopAt(currentDraft().world, 'platform 1');
    stop.at('timetable', 'from').set('2 min');
    editor.setPassengers(stop, 'stop', 7);
    editor.renameItem(thing('platform 1'), 'quay');
    expect((await summary()).vehicles).toMatchObject([{ stop: 'quay', off: 7 }]);
    editor.removeItems([thing('quay')]);
    expect(textOf('a.yaml')).not.toMatch('quay');
    expect((await inspected()).errors).toEqual([]);
  });

  test('a counter serves by its staff, who move and go with it', async () => {
    open({ 'a.yaml': ROOM });
    editor.addCounter(currentDraft(), 'xq7', editor.boxRound(at(10, 6), 2, 0.7), []);
    editor.setStaff(thing('xq7'), 2);
    reshape([thing('xq7')], shiftBy(at(3, 0)));
    expect(editor.staffOf(thing('xq7')).value).toMatchObject({
      count: 2,
      area: { circle: [13, 6, expect.any(Number)] },
    });
    const profile = { traits: { informed: false }, ambitions: { ask: { want: 'informed' } } };
    addCrowd({ name: 'lost', profile, socket: { spawn: { at: [3, 3] } } });
    expect((await summary()).services).toContainEqual(expect.objectContaining({ service: 'ask for help', uses: 1 }));
    editor.copyItems(currentDraft(), [thing('xq7')], at(9, 0));
    editor.removeItems([thing('xq7')]);
    expect(editor.staffOf(thing('xq7 2')).value).toMatchObject({
      count: 2,
      area: { circle: [22, 6, expect.any(Number)] },
    });
    editor.removeItems([thing('xq7 2')]);
    expect(textOf('a.yaml')).not.toMatch('post');
  });

  test.each([
    ['Ramp', 1],
    ['Turning stairs', 0],
  ])('%s lets %i wheelchair down', async (tool, left) => {
    open({ 'a.yaml': `${ROOM}  floors: { deck: { elevation: 2, walkable: { rect: [20, 0, 20, 12] } } }\n` });
    use(tool, at(4, 2), at(14, 2), at(14, 8), at(20, 8));
    const profile = { extends: 'wheelchairs', ambitions: { leave: { want: 'gone' } } };
    addCrowd({ name: 'all', profile, socket: { spawn: { floor: 'deck', at: [25, 8] } } });
    expect((await summary()).left).toBe(left);
  });

  test('smoke gives a dose, and the events that change it follow its name', async () => {
    open({ 'a.yaml': `${ROOM}events: [{ at: 5, set: '\`smoke 1\`.co = 900' }]\n` });
    use('Smoke', at(20, 0), at(40, 12));
    editor.renameItem(thing('smoke 1'), 'fire');
    addCrowd({ name: 'all', profile: 'walkers', socket: { spawn: { at: [38, 6] } } });
    expect(textOf('a.yaml')).toMatch('fire.co = 900');
    expect((await summary()).doses.highest).toBeGreaterThan(0);
  });
});
