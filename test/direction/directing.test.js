import { createSimulation, restoreSimulation } from 'throngway';
import { describe, expect, test } from 'vitest';
import { crowd, rect, times } from '../engine/scenes.js';
import { guided, play, station } from './station.js';

const brief = (rules, crowds, duration = 25) => station(rules, crowds, { duration });
const laura = [guided('Laura')];
const readers = crowd(
  'readers',
  { ambitions: { read: { want: 'informed' }, leave: { want: 'gone', urgency: 0.1 } } },
  { at: [1, 1] },
);

describe('answers', () => {
  test('a rule leaves a trace, and its order is accepted and then done', async () => {
    const rules = 'Rule1: if Laura is late and has no ticket then she buys one\nnews: at 2 Laura is late';
    let why;
    const run = await play(brief(rules, laura), {
      1: ({ direction }) => (why = direction.say('why Rule1').statements[0].reply),
    });
    expect(why).toBe('Rule1 has not fired: it is not so that "Laura is late"');
    expect(run.answers.map(({ type }) => type)).toEqual(['fired', 'accepted', 'done']);
    expect(run.told('fired')).toEqual([
      'Rule1 fired for Laura because "Laura is late" (news at 2 s) and "has no ticket"',
    ]);
    expect(run.answers[2].time).toBe(run.of('finish')[0].time);
    expect(run.events.map(({ type }) => type)).toEqual(['enter', 'fired', 'accepted', 'start', 'finish', 'done']);
  });

  test.each([
    ['the coffee bar has no cups. Laura buys a coffee; calls', '"buy a coffee" requires self.cups > 0'],
    ['Laura goes to 50, 50', 'is not on the floor'],
    ['person 9 calls', '"person 9" is not here'],
    ['Laura buys a boat', 'nothing here offers "buys boat"'],
    ['Laura leaves. Laura calls', 'left'],
  ])('%j fails with its reason', async (text, reason) => {
    const run = await play(brief([], laura, 15), { 1: text });
    expect(run.answers.filter(({ type }) => type === 'failed')).toEqual([
      expect.objectContaining({ reason: expect.stringContaining(reason) }),
    ]);
    expect(run.deeds).not.toContain('call');
  });

  test('a fact is noted, and an order says whom it is for', async () => {
    const run = await play(brief([], laura, 15), { 1: 'Laura is late. Send Laura to the ATM' });
    expect(run.told('done')).toEqual(['noted: Laura is late', 'done: Laura: go to the ATM']);
    expect(run.simulation.summary().orders.done).toBe(1);
  });

  test('an order fails when its object is taken away', async () => {
    const run = await play(brief('Laura buys a ticket', laura, 5), {
      1: (simulation) => simulation.removeObject('counter'),
    });
    expect(run.told('failed')).toEqual(['failed: Laura buys a ticket: nothing offers "buy ticket" now']);
  });

  test('what follows an order waits for it, and so does a repeating event', async () => {
    const run = await play(brief('Laura buys a ticket, then Bob calls\nevery 1 s group 1 waits 4 s', undefined));
    const [bought] = run.of('finish');
    expect(run.of('accepted').find(({ name }) => name === 'Bob').time).toBeGreaterThanOrEqual(bought.time);
    expect(run.told('accepted').filter((message) => message.includes('waits'))).toHaveLength(6);
  });
});

describe('rules while it runs', () => {
  test('an event that no rule matches warns, and a rule added later answers it', async () => {
    const run = await play(brief('at 1 Laura has to take the train', laura), {
      3: 'if Laura needs to take the train then she buys a ticket',
    });
    expect(run.told('warning')).toEqual([
      expect.stringMatching(/^no rule matches "Laura has to take the train": by default/),
    ]);
    expect(run.deeds).toBe('Laura: buy ticket');
  });

  test('a rule can be withdrawn, or replaced under its label', async () => {
    const rules = 'A: if Laura is late then she calls\nB: if Laura is late then she sits\nat 3 Laura is late';
    const run = await play(brief(rules, laura), { 1: 'withdraw a', 2: 'B: if Laura is late then she buys a ticket' });
    expect(run.deeds).toBe('Laura: buy ticket');
    expect(run.simulation.direction.rules.map(({ name }) => name)).toEqual(['B']);
  });

  test.each(['MyRule', 'rule MyRule', 'myrule'])('"withdraw %s" finds the label MyRule', async (name) => {
    const { direction } = await createSimulation(brief('MyRule: if Laura is late then she calls'));
    direction.say(`withdraw ${name}`);
    expect(direction.rules).toEqual([]);
  });

  test('a text with a fault has no effect', async () => {
    const { direction } = await createSimulation(brief([]));
    const log = [];
    direction.on('said', (entry) => log.push(entry));
    expect(() => direction.say('if Laura is late then she calls\nBob goes to the countr')).toThrow(
      '2:17: unknown place',
    );
    expect([direction.rules, log]).toEqual([[], []]);
  });

  test('a loop is cut and reported', async () => {
    const rules = 'On: if Laura is happy then she is not happy\nOff: if Laura is not happy then she is happy';
    const run = await play(brief(rules, laura, 2));
    expect(run.told('warning')).toEqual([expect.stringContaining('a loop: Off sets off On sets off Off')]);
  });

  test('a chain of a thousand facts runs through in one step', async () => {
    const chain = times(1000, (i) => `if Laura is number${i} then she is number${i + 1}`).reverse();
    const run = await play(
      brief([...chain, 'if Laura is number1000 then she calls', 'Laura is number0'].join('\n'), laura, 0.1),
    );
    expect(run.told('accepted')).toContain('accepted: Laura: she calls');
  });

  test('words are completed from the world', async () => {
    const { direction } = await createSimulation(brief('Tickets: if Laura needs to take the train then she calls'));
    const completed = (text) =>
      direction.complete(text).options.map((option) => text.slice(0, direction.complete(text).from) + option);
    expect(
      ['if gr', 'Laura goes to the cof', 'Laura buy h', 'Bob has to ta', 'withdraw t'].map(
        (text) => completed(text)[0],
      ),
    ).toEqual([
      'if group 1',
      'Laura goes to the coffee bar',
      'Laura buy hotdog',
      'Bob has to take the train',
      'withdraw Tickets',
    ]);
  });
});

describe('three kinds of control', () => {
  test('guided people wait to be told, whatever their profile wants, until they are released', async () => {
    const run = await play(brief([], [{ ...readers, control: 'guided' }], 40), { 15: 'release readers' });
    expect(run.deeds).toBe('readers: read, leave');
    expect(run.of('start')[0].time).toBeGreaterThan(15);
  });

  test('a semantic agent obeys, and then goes its own way', async () => {
    expect((await play(brief([], [readers]), { 0.5: 'person 1 buys a ticket' })).deeds).toBe(
      'readers: buy ticket, read, leave',
    );
  });

  test('one that is taken over stays until it is released', async () => {
    const run = await play(brief([], [readers], 40), { 0.5: 'take over person 1; they call', 20: 'release person 1' });
    expect(run.deeds).toBe('readers: call, read, leave');
    expect(run.of('start')[1].time).toBeGreaterThan(20);
  });

  test('a script keeps its times, and is taken up again after an order', async () => {
    const scripted = guided('band', {}, 1, {
      control: 'scripted',
      paths: '3 3\nat 6 perform bow for 1 s\ntimetable\nread\ngo to the exit',
    });
    const run = await play(brief([], [scripted], 40), { 7.5: 'the band calls' });
    expect(run.of('perform')).toMatchObject([{ time: 6, detail: 'bow' }]);
    expect(run.deeds).toBe('band: call, read, leave');
  });

  test("a scenario's order reaches those who come in later", async () => {
    const stream = { ...crowd('tourists', {}, { area: rect(1, 1, 2, 2), rate: 0.5, count: 3 }), control: 'guided' };
    expect((await play(brief('the tourists must leave', [stream]))).of('leave')).toHaveLength(3);
  });

  test('in an alarm people drop their orders and flee, but obey those given during it', async () => {
    const crowds = ['Laura', 'Bob'].map((name) => guided(name, { escapeProbability: 1 }));
    const rules = 'Laura waits 5 min\nat 1 sound the alarm\nif the alarm rings then Bob calls';
    const run = await play(brief(rules, crowds, 90));
    expect([run.deeds, run.told('failed')]).toEqual([
      'Laura: leave; Bob: call, leave',
      ['failed: Laura waits 5 min: fled from the alarm'],
    ]);
  });

  test('a large group all arrives at one point', async () => {
    const many = { ...crowd('fans', {}, { area: rect(0.3, 0.3, 4, 5), count: 50 }), control: 'guided' };
    const run = await play(brief('if the time is above 2 then the fans go to gate A', [many], 40));
    expect(run.of('done')).toHaveLength(50);
  });
});

describe('following', () => {
  const apart = ({ view: { positions: at } }) => Math.hypot(at[0] - at[3], at[1] - at[4]);

  test('lasts until the next order', async () => {
    let metres;
    const run = await play(brief('Laura follows Bob. Bob goes to 10, 3', [guided('Laura'), guided('Bob')], 30), {
      14: (simulation) => (metres = apart(simulation)),
      15: 'Laura calls',
    });
    expect(metres).toBeLessThan(2.6);
    expect(run.answers.find(({ message }) => message === 'done: Laura follows Bob').time).toBeGreaterThanOrEqual(15);
    expect(run.deeds).toBe('Laura: call');
  });

  test('ends when the leader has left', async () => {
    const run = await play(brief('Laura follows Bob, then calls. Bob leaves', undefined, 30));
    expect([run.deeds, run.told('failed')]).toEqual(['Laura: call; Bob: leave', []]);
  });
});

test.each([
  ['half of the fans call. The other half of the fans read', 3, 2],
  ['30% of the fans call. The other 70 percent of the fans read', 2, 3],
  ['a fifth of the fans call. The last 4 fans read', 1, 4],
  ['two thirds of the fans call', 4, 0],
])('%j parts a crowd of five', async (text, calls, reads) => {
  const run = await play(brief(text, [guided('fans', {}, 5)], 0.2));
  const orders = run.of('accepted').map(({ agent, detail }) => `${agent} ${detail.slice(-4)}`);
  expect(orders).toEqual(times(calls + reads, (i) => `${i + 1} ${i < calls ? 'call' : 'read'}`));
});

test('a crowd has one controller, whose rules wait while it is away', async () => {
  const run = await play(brief([], undefined, 30), {
    1: ({ direction }) => direction.say('if Laura is late then she calls', { by: 'Ann' }),
    2: ({ direction }) => {
      expect(() => direction.say('Laura leaves', { by: 'Ben' })).toThrow('"Laura" is controlled by Ann');
      expect(() => direction.say('person 1 leaves', { by: 'Ben' })).toThrow('controlled by Ann');
      expect(() => direction.say('withdraw rule 1', { by: 'Ben' })).toThrow('was given by Ann');
      direction.say('everyone reads', { by: 'Ben' });
    },
    3: ({ direction }) => direction.say('sign off', { by: 'Ann' }),
    4: ({ direction }) => direction.say('Laura is late', { by: 'Ben' }),
    15: ({ direction }) => direction.say('sign on', { by: 'Ann' }),
  });
  expect(run.deeds).toBe('Laura: call; Bob: read; group 1: read; group 1: read');
  expect(run.of('accepted').at(-1)).toMatchObject({ name: 'Laura', time: 15 });
});

describe('a directed run repeats', () => {
  const rules = `anyone who has a ticket and less than 10 cash buys a coffee
    if at least 2 people are in the waiting room then Bob is worried
    if Bob is worried then Bob calls, waits 2 s and is not worried
    every 7 s group 1 goes to the waiting room; checks the timetable
    at 3 half of group 1 follows Laura for 9 s
    if anyone has left then it is quiet`;
  const scenario = station(rules, [guided('Laura'), guided('Bob'), guided('group 1', {}, 2), readers], {
    duration: 30,
  });
  const says = {
    1: 'take over person 5',
    2: 'Laura goes to the platform, then after 2 s Bob sits',
    6: 'release person 5. if it is quiet then Laura leaves',
  };
  const logOf = (simulation) => {
    const log = [];
    simulation.on('*', (event) => log.push(event));
    simulation.direction.on('answer', (answer) => log.push(answer));
    return log;
  };

  test('from its log', async () => {
    const first = await play(scenario, says);
    const second = await play({ ...scenario, replay: first.log });
    expect(first.of('done').length).toBeGreaterThan(8);
    expect(second.log).toEqual(first.log);
    expect([second.events, second.answers, second.simulation.save().state.population]).toEqual([
      first.events,
      first.answers,
      first.simulation.save().state.population,
    ]);
  });

  test('when it is saved and restored again and again', async () => {
    const whole = await createSimulation(scenario);
    let broken = await createSimulation(scenario);
    const [expected, logs] = [logOf(whole), [logOf(broken)]];
    for (let step = 0; !whole.finished; step++) {
      for (const simulation of says[whole.time] ? [whole, broken] : []) simulation.direction.say(says[whole.time]);
      if (step % 4 === 0)
        logs.push(logOf((broken = await restoreSimulation(JSON.parse(JSON.stringify(broken.save()))))));
      whole.step();
      broken.step();
    }
    expect(logs.flat()).toEqual(expected);
    expect(broken.view.positions).toEqual(whole.view.positions);
  });
});
