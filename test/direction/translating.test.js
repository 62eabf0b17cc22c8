import { translate } from 'throngway/language';
import { expect, test } from 'vitest';
import { station } from './station.js';

const statementOf = (text) => translate(text, station()).statements[0];

test.each([
  ['Laura has no ticket and less than 5 cash', 'not ticket > 0 and cash < 5'],
  ['Laura is late and (is thirsty or is at the ATM)', "fact('late') and (thirst > 0.5 or near('atm') > 0)"],
  ['the coffee bar is closed or it is raining', "most('open', 'coffee bar') == 0 or news('rain')"],
  ['at least 2 of group 1 are calling', "count(using('call') > 0, 'group 1') >= 2"],
  ['the queue at the counter is longer than 3', "queue('counter') > 3"],
  ['it is after 08:30 and Bob has left', "clock > 30600 and left('Bob') > 0"],
])('"%s" is the expression %s', (english, expression) => {
  expect(statementOf(`if ${english} then Laura calls`).condition).toBe(expression);
});

test('conclusions become goals, facts and effects', () => {
  const text = 'at 5 Laura buys two hotdogs, waits until time > 9 and leaves, then Bob is sad and Bob has 3 cash';
  expect(statementOf(text)).toMatchObject({
    type: 'event',
    at: 5,
    actions: [
      {
        who: 'Laura',
        goals: [
          { type: 'use', name: 'buy hotdog', times: 2 },
          { type: 'wait', until: 'time > 9' },
          { type: 'want', want: 'gone' },
        ],
      },
      { who: 'Bob', fact: { key: 'sad', value: true } },
      { who: 'Bob', effect: 'cash = 3' },
    ],
  });
});

test('a fault has its line and column', () => {
  expect(() => statementOf('Laura calls\nBob goes to the countr')).toThrow('2:17: unknown place');
});
