import fc from 'fast-check';
import { checkScenario, createSimulation, InputError } from 'throngway';
import { describe, expect, test } from 'vitest';
import { guided, play, station } from './station.js';

const FIGURE_1 = `Rule1: if ((Laura needs to take the train) and (Laura has no ticket)) then (Laura goes to counter to buy one)
daily-lifeEvent1: at 15 Laura has to take the train.`;
const TRAIN = '\nat 2 Laura has to take the train';
const HOTDOGS = 'group 1: buy hotdog; group 1: buy hotdog';
const [TICKET, HOTDOG, COFFEE] = ['Laura: buy ticket', 'Laura: buy hotdog', 'Laura: withdraw, buy a coffee'];

/** Each row is a text, and all that is done because of it. */
const means = (rows, crowds) =>
  test.each(rows)('%j', async (text, deeds) => {
    const run = await play(station(text, crowds, { duration: /every|repeat/i.test(text) ? 45 : 30 }));
    expect(run.deeds + run.told('failed').join()).toBe(deeds);
  });

describe("the paper's own lines", () =>
  means([
    [FIGURE_1, TICKET],
    [FIGURE_1.replace('\n', ' '), TICKET],
    [`\uFEFF${FIGURE_1.toUpperCase().replace('\n', '\r\n\r\n')}\r\n`, TICKET],
    ['group 1 must go to shopping; buy one hotdog', HOTDOGS],
    ['Laura: go to the counter and buy a train ticket', TICKET],
    [
      'Laura must buy a ticket in the counter; call someone by phone; check the timetable; go sit down to wait for someone',
      'Laura: buy ticket, call, read, sit',
    ],
  ]));

describe('rules, however they are put', () =>
  means([
    [`if laura must take train and laura has no ticket then laura goes to the counter to buy one${TRAIN}`, TICKET],
    [`When Laura wants to take the train and she doesn’t have a ticket, she buys one.${TRAIN}`, TICKET],
    [`If Laura has no ticket and needs to take a train then she should go to the counter and buy one${TRAIN}`, TICKET],
    ['if Laura has no ticket, she buys one and then leaves', 'Laura: buy ticket, leave'],
    ['if Laura has no ticket, she goes to the counter to buy one, then leaves', 'Laura: buy ticket, leave'],
    ['if Laura has no ticket, Bob goes to her and then calls', 'Bob: call'],
    [`if Laura needs to take the train Laura buys a ticket${TRAIN}`, TICKET],
    [`Laura buys a ticket if she needs to take the train${TRAIN}`, TICKET],
    [
      `Rule 1:\n  if Laura needs to take the train\n    and not (Laura has a ticket)\n  then Laura buys one # comment${TRAIN}`,
      TICKET,
    ],
    [
      `Station rules\n\n1. If Laura needs to take the train, Laura buys a ticket. At 3 seconds Laura needs to take the train.`,
      TICKET,
    ],
    [`if Laura needs to take the train and Laura has a ticket then Laura buys a hotdog${TRAIN}`, ''],
    ['if Laura wants to buy a ticket and Laura is rich then Laura buys one\nat 2 Laura wants to buy a ticket', ''],
    ['if Laura wants to buy a ticket then Laura must buy a ticket\nat 2 Laura wants to buy a ticket', TICKET],
    ['if Laura wants a hotdog then she goes to shopping to buy one\nat 2 Laura needs a hotdog', HOTDOG],
    ['if Laura is late or Bob is late then Laura buys a ticket\nat 2 Bob is late', TICKET],
    ['if Laura and Bob are late then they buy tickets\nat 2 Bob is late', ''],
    ['if Laura and Bob are late then they buy tickets\nat 2 Bob and Laura are late', `${TICKET}; Bob: buy ticket`],
    ['if Laura is late and not lost then she buys a ticket\nat 2 Laura is late and lost', ''],
    ['if Laura has no ticket or cash then she buys a hotdog\nat 0 Laura has 5 cash', ''],
    ['if Laura is neither late nor lost then she buys a hotdog', HOTDOG],
    [
      'if Laura is late then she buys a ticket otherwise she buys a hotdog\nat 12 Laura is late',
      'Laura: buy hotdog, buy ticket',
    ],
    ['Laura buys a ticket unless she has one', TICKET],
    ['if it is raining then Laura buys a ticket\nat 2 it starts to rain', TICKET],
    [
      'if Laura is late and train arrives then she buys a ticket\nat 1 Laura is late\nat 2 the train has arrived',
      TICKET,
    ],
    ['if Laura is late and the train is cancelled then she buys a hotdog\nat 1 Laura is late', ''],
    [
      'if Laura is late then Laura is worried\nif Laura is worried then Bob feels sorry\nif Bob is sorry then Bob buys a hotdog\nat 2 Laura is late',
      'Bob: buy hotdog',
    ],
    [
      'if Laura is late then Laura needs to eat\nif Laura has to eat then she buys a hotdog\nat 2 Laura is late',
      HOTDOG,
    ],
    ['if Laura misses her train then she phones\nat 2 Laura missed the train', 'Laura: call'],
    ['when Laura has bought a ticket then Bob buys a hotdog\nLaura buys a ticket', `${TICKET}; Bob: buy hotdog`],
    ['when Laura arrives at the timetable, Bob calls\nat 2 Laura goes to the timetable', 'Bob: call'],
    ['if Laura has left then Bob leaves\nLaura goes home', 'Laura: leave; Bob: leave'],
    [
      'if Laura is late then Laura buys a hotdog\nat 2 Laura is late\nat 12 Laura is no longer late\nat 14 Laura is late',
      'Laura: buy hotdog, buy hotdog',
    ],
    [
      'if Laura needs to call and is late then Laura must call\nif Laura needs to call then Bob leaves\nLaura is late and has to call',
      'Laura: call; Bob: leave',
    ],
    ['Rule 1 if Laura is late and Bob is late -> they call\nEveryone is late', 'Laura: call; Bob: call'],
    ['if Laura has an umbrella then she calls\nat 2 Laura finds an umbrella', 'Laura: call'],
    ['if Laura needs a hotdog and has no ticket then she goes to shopping to buy one\nLaura needs a hotdog', HOTDOG],
    ['if Laura is late then\n  Laura calls\n  the group 1 leaves\nBob calls', 'Bob: call'],
    ['if Laura is late then she calls;\nBob calls;', 'Bob: call'],
    ['at 2:\n  Laura calls\n  Bob buys a ticket', 'Laura: call; Bob: buy ticket'],
    ['if Laura is shopping then Bob calls\nat 2 Laura is shopping', 'Bob: call'],
    ['If Laura is late:\n  Laura calls\n  Laura sits\nat 2 Laura is late', 'Laura: call, sit'],
    ['if neither Laura nor Bób has a ticket then Laura calls in 2 seconds', 'Laura: call'],
    ['by default they check the timetable\nat 2 Laura loses her umbrella', 'Laura: read'],
  ]));

describe('comparisons and the world', () =>
  means([
    ['if there is someone at the counter then Bob calls\nLaura buys a ticket', `${TICKET}; Bob: call`],
    ['if there are people at the counter then Bob calls\nLaura buys a ticket', `${TICKET}; Bob: call`],
    ['if there are 2 people at the counter then Bob calls\nLaura buys a ticket', TICKET],
    ['if the queue at the counter is empty then Laura buys a ticket', TICKET],
    ['if Laura has less than 5 cash then she withdraws cash', 'Laura: withdraw'],
    ["if Laura's cash is at least 10 then she buys a hotdog\nLaura withdraws", 'Laura: withdraw, buy hotdog'],
    [
      'if the cash of Laura > 15 then she buys a hotdog\nLaura withdraws 20 cash',
      'Laura: withdraw, withdraw, buy hotdog',
    ],
    ['if Laura has 2 or more hotdogs then she leaves\nLaura buys two hotdogs', 'Laura: buy hotdog, buy hotdog, leave'],
    ['if Laura is thirsty then she gets a coffee\nat 2 Laura gets thirsty', COFFEE],
    ['if the coffee bar has fewer than 5 cups then Bob calls\nLaura buys coffee', `${COFFEE}; Bob: call`],
    ['if the coffee bar is closed then Laura calls\nat 2 the coffee bar closes', 'Laura: call'],
    ['if the coffee bar is out of cups then Laura calls\nat 2 the coffee bar has no cups', 'Laura: call'],
    ['if the counter is closed then Laura calls', ''],
    ['if the population is above 3 and time > 5 then Laura calls', 'Laura: call'],
    ['if there are more than 4 people then Laura calls', ''],
    ['if it is after 08:00:05 then Laura calls', 'Laura: call'],
    ['if at least 2 people are in the waiting room then Laura calls\ngroup 1 goes to the waiting room', 'Laura: call'],
    ['if everyone has a ticket then Bob calls\nLaura buys a ticket', TICKET],
    ['if nobody has a ticket then Laura buys one', TICKET],
    ['if group 1 has hotdogs then Laura calls\ngroup one buys hot dogs', `Laura: call; ${HOTDOGS}`],
  ]));

describe('orders', () =>
  means([
    ['Laura buys a coffee', COFFEE],
    ['Laura goes to the coffee bar and buys a coffee', COFFEE],
    ['Laura wants a coffee', COFFEE],
    ['Laura goes to the platform', TICKET],
    ['Laura purchases a ticket, then goes to a seat and rests, then leaves', 'Laura: buy ticket, sit, leave'],
    ['Laura buys a ticket and a hotdog', 'Laura: buy ticket, buy hotdog'],
    ['Laura goes to the fish and chips to eat fish and then walks to gate A', 'Laura: eat fish'],
    ['Move Laura to the counter to buy a ticket. Have Bob call.', `${TICKET}; Bob: call`],
    ['Laura to the platform', TICKET],
    [
      'Laura must wait until at least 2 people are in the waiting room, then call\nat 3 group 1 goes to the waiting room',
      'Laura: call',
    ],
    ['everyone waits 1 s, then after 2 s everyone waits', ''],
    ['Get Laura out. Bob evacuates.', 'Laura: leave; Bob: leave'],
    ['if Laura follows Bob then Laura calls\nat 2 Laura follows Bob', 'Laura: call'],
    ['if the coffee bar is closed and time < 3 then Laura calls\nclose the coffee bar in 5 seconds', ''],
    ['if the coffee bar is closed then Laura calls\nclose the coffee bar in 5 seconds', 'Laura: call'],
    ['Laura uses the ATM twice', 'Laura: withdraw, withdraw'],
    ['Laura sits on the bench', 'Laura: sit'],
    ['Laura goes to the east exit', 'Laura: leave'],
    ['Laura goes to the exit and waits', ''],
    ['Tell Laura to get a hotdog. Send Bob to the counter for a ticket.', `${HOTDOG}; Bob: buy ticket`],
    ['Laura waits until Bob has a ticket, then calls\nat 5 Bob buys a ticket', 'Laura: call; Bob: buy ticket'],
    ['person 2 goes to 5, 3 and waits 2 s and calls', 'Bob: call'],
    ['Laura calls her mother', 'Laura: call'],
    ['every one of group 1 buys a hotdog', HOTDOGS],
    ['one of group 1 buys a hotdog', 'group 1: buy hotdog'],
    ['every 10 seconds Laura buys a hotdog until 30', 'Laura: buy hotdog, buy hotdog, buy hotdog'],
    ['Laura buys a hotdog every 20 s', 'Laura: buy hotdog, buy hotdog'],
    ['if Laura is peckish then she buys a hotdog\nevery 15 Laura is peckish', 'Laura: buy hotdog, buy hotdog'],
    ['at 08:00:10, Laura calls', 'Laura: call'],
    ['in 1 minute Laura calls', ''],
    ['at 1, 10 and 15 Laura calls', 'Laura: call, call, call'],
    ['Laura buys a hotdog before she leaves the station', 'Laura: buy hotdog, leave'],
    ['Laura buys a hotdog and enjoys it', HOTDOG],
    ['everyone except Laura and Bob leaves', 'group 1: leave; group 1: leave'],
    [
      'if Laura is late then she buys a hotdog\nR2 (priority 5): if Laura is late then she buys a ticket\nat 2 Laura is late',
      'Laura: buy ticket, buy hotdog',
    ],
    ['Laura buys a hotdog\nat 1 Laura urgently buys a ticket', 'Laura: buy ticket, buy hotdog'],
  ]));

describe('groups, and anyone who', () => {
  const crowds = [guided('Laura', { ticket: true, age: 'child' }), guided('tourists', { cash: 20 }, 2)];
  const both = (deeds) => `tourists: ${deeds}; tourists: ${deeds}`;
  means(
    [
      ['anyone who has no ticket goes to the counter to buy one', both('buy ticket')],
      ['Everyone without a ticket must buy one.', both('buy ticket')],
      ['whoever has more than 10 cash and has no ticket buys a coffee', both('buy a coffee')],
      [
        'anyone who needs to take the train and has no ticket buys one\nat 2 everybody has to take the train',
        both('buy ticket'),
      ],
      ['if someone has a ticket then they buy a hotdog', HOTDOG],
      ['if anyone has a ticket then the tourists buy hotdogs', both('buy hotdog')],
      [
        'if the tourists are late and have no tickets then they buy tickets\nat 2 the tourists are late',
        both('buy ticket'),
      ],
      ['if a tourist is late then the tourist calls\nat 2 person 3 is late', 'tourists: call'],
      ['tourists who have a ticket buy a hotdog', ''],
      ['at 2 all children buy a hotdog', HOTDOG],
      ['anyone who has a ticket is a passenger\nPassengers leave', 'Laura: leave'],
      ['hungry tourists buy a hotdog\nat 2 person 2 is hungry', 'tourists: buy hotdog'],
      ['anyone whose cash is below 3 withdraws', 'Laura: withdraw'],
      ['if any tourist is lost then that tourist calls\nat 2 a tourist is lost', 'tourists: call'],
      ['anyone who is a child calls', 'Laura: call'],
      ['anyone who is late panics\nanyone who panics leaves\nat 2 Laura is late', 'Laura: leave'],
      [
        'if it rains then anyone in the waiting room leaves\nat 1 it rains\nLaura goes to the waiting room',
        'Laura: leave',
      ],
    ],
    crowds,
  );
});

describe('what cannot be meant is refused at its place', () =>
  test.each([
    ['if (Laura has no ticket then', '1:4: this bracket is never closed'],
    ['if Laura has no ticket then', '1:28: expected an order or a fact here'],
    ['if Laura has no ticket', '1:23: expected "then"'],
    ['if then Laura calls', '1:4: '],
    ['if Laura is late and then Laura calls', '1:21: expected a condition here'],
    ['\nLaura goes to the countr', '2:19: unknown place "countr"; did you mean "counter"?'],
    ['if Laura is late then Laura goes to the moon', '1:41: unknown place "moon"'],
    ['group 1 must go to shoping; buy one hotdog', 'did you mean "shopping"?'],
    ['at 5 Laura buys a tiket', '1:19: nothing here offers "buys tiket"; did you mean "ticket"?'],
    ['Laura byus a ticket', 'did you mean "buy"?'],
    ['if Laura is late then she buys a boat', 'nothing here offers'],
    ['Laura goes to the ATM to buy a boat', 'nothing here offers'],
    ['Laura buys a ticket at the ATM', 'nothing there offers'],
    ['Laura buys a ticket at the countr', 'did you mean "counter"?'],
    ['Laura buys', 'could be "buy ticket" or'],
    ['if Lara has no ticket then Laura buys one', '1:4: unknown name "Lara"; did you mean "Laura"?'],
    ['at 15 Luara has to take the train', 'did you mean "Laura"?'],
    ['Zed goes to the counter', 'unknown name "Zed"'],
    ['group 7 must go to shopping', 'unknown name "group 7"'],
    ['if Laura has more than 3 cahs then she calls', 'did you mean "cash"?'],
    ['if Laura is at the countr then she calls', 'did you mean "counter"?'],
    ['at noonish Laura calls', '1:4: expected a time'],
    ['every 0 s Laura calls', 'at least 0.1 s'],
    ['at 1,5 Laura calls', '1:5: write a number as 1.5'],
    ['at 5 Laura goes to counter 3', 'unknown place "counter 3"'],
    ['Laura gose to the ATM', 'did you mean "goes"?'],
    ['at 5 Laura calls after she goes to the ATM', 'in the order in which they happen'],
    ['most of group 1 leaves', 'not clear how many "most of group 1" are: say "3 of group 1"'],
    ['if half of group 1 is late then Laura calls', 'a condition counts people'],
    ['150% of group 1 leaves', 'is no part of them'],
    ['if Laura is near Bob then she calls', 'by a place'],
    ['where is Laura', 'the only questions are'],
    ['Laura goes left', 'unknown place "left"'],
    ['Laura stands up', 'is no order'],
    ['at 5 group 1 spreads out', 'say "group 1 must go to'],
    ['at 5 Laura must not call', 'forbids something'],
    ['Laura slows down', '"the speed of Laura is 2"'],
    ['sound the alarm in the waiting room', 'say "sound the alarm"'],
    ['format: 2\nLaura calls', '1:9: this version of Throngway reads format 1'],
    ['she calls', 'not clear who'],
    ['buy a ticket', 'not clear who'],
    ['withdraw Rule9', 'unknown rule "Rule9"'],
    [`if ${'('.repeat(60)}Laura is late${')'.repeat(60)} then Laura calls`, 'nested too deeply'],
  ])('%j', (text, complaint) => expect(() => checkScenario(station(text))).toThrow(complaint)));

describe('what is doubtful is warned of', () =>
  test.each([
    ['if Laura has no tickte then she calls', 'did you mean "ticket"?'],
    [`if Laura needs to take the trian then she calls${TRAIN}`, 'did you mean "take the train"?'],
    ['if Laura has no ticket then she dances', 'no rule tests "she dances"'],
    ['at 10 min Laura calls', 'the run ends at 50 s'],
    ['at 5 Laura must not sing', 'forbids nothing'],
    ['at 5 rush hour starts', 'no rule tests'],
    ['Laura buys an opera ticket', 'is taken as "buy ticket"'],
    [
      'A: if Laura is happy then Laura is calm\nB: if Laura is calm then Laura is happy',
      'a loop: A sets off B sets off A',
    ],
  ])('%j', (text, warning) =>
    expect(
      checkScenario(station(text))
        .warnings.map(({ message }) => message)
        .join('\n'),
    ).toContain(warning),
  ));

test('the forms that a refusal shows are taken', async () => {
  const simulation = await createSimulation(station());
  const { direction } = simulation;
  const orders = ['go to platform', 'buy ticket', 'wait 10 s', 'follow person 1', 'stop', 'leave'];
  for (const who of ['group 1', 'everyone', '2 of group 1', '30% of group 1'])
    for (const text of [`the speed of ${who} is 2`, ...orders.map((order) => `${who} must ${order}`)])
      expect(direction.say(text).warnings).toEqual([]);
  const heard = [];
  direction.on('answer', ({ type }) => heard.push(type));
  simulation.step();
  expect(heard).not.toContain('warning');
});

test('any heap of words is either taken, and runs, or refused with a place', async () => {
  const words =
    `if then and or not no ( ) , ; : . Laura Bob group 1 anyone who she they is has needs to must go goes wait until at every
    in buy one ticket hotdog counter platform late it 5 -2 08:01 more than cash the a otherwise priority take over release of 's
    coffee bar open alarm leave for after use why withdraw all repeat perform half other last % follow move let \n`.split(
      / +/,
    );
  const simulation = await createSimulation(station([]));
  const heap = fc.array(fc.constantFrom(...words), { maxLength: 9 }).map((some) => some.join(' '));
  const start = fc.constantFrom(
    '',
    'Laura ',
    'if Laura ',
    'if Bob is late then ',
    'anyone who ',
    'Laura goes to ',
    'at 1 Bob ',
  );
  fc.assert(
    fc.property(start, heap, (opening, text) => {
      try {
        simulation.direction.complete(opening + text);
        simulation.direction.say(opening + text);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.problems[0]).toMatchObject({ line: expect.any(Number), column: expect.any(Number) });
      }
      simulation.step();
    }),
    { seed: 7, numRuns: Number(process.env.RUNS ?? 1000) },
  );
});

test('a text for which there is no more time is refused whole', async () => {
  const { direction } = await createSimulation(station());
  const text = 'if Laura is late then she leaves\nif Bob is late then he leaves';
  let asked = 0;
  expect(() => direction.say(text, { hasTime: () => ++asked < 4 })).toThrow(/say it in parts/);
  expect(direction.rules).toEqual([]);
  expect(direction.say(text, { hasTime: () => true }).statements).toHaveLength(2);
});
