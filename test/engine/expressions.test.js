import fc from 'fast-check';
import { checkScenario, createSimulation, InputError } from 'throngway';
import { expect, test } from 'vitest';
import { crowd, rect, refusal, room, run, thing, walkers } from './scenes.js';

const world = {
  areas: { 'west hall': rect(0, 0, 5, 10) },
  objects: [{ name: 'fountain 1', at: [9, 9], attributes: { depth: 2, colour: 'blue' } }],
};
const traits = { cash: 7, age: 'child', ticket: true, favourite: 'blue' };
const scenarioOf = (urgency, own = traits) =>
  room(world, crowd('people', { traits: own, ambitions: { probe: { want: 'never', urgency } } }, { at: [[1, 5]] }), {
    starts: '08:30',
  });

async function valueOf(text) {
  const simulation = await createSimulation(scenarioOf(text));
  simulation.advance(1);
  return simulation.explain(1).ambitions[0].urgency;
}

test.each([
  ['2 + 3 * 4 - -1', 15],
  ['(2 + 3) * 4 / 8', 2.5],
  ['1 h 30 min + 15%', 5400.15],
  ['12/min + 50 cm', 0.7],
  ['cash % 4 + cash mod 2', 4],
  ['min(cash, 3, 5) + max(1, 2) + abs(-1) + clamp(cash, 0, 2) + floor(1.9) + round(1.6)', 11],
  ['if(ticket, 5, 6)', 5],
  ['12 / min(cash, 3)', 4],
  ['age == child', 1],
  ["AGE != 'Child' || !ticket", 0],
  ['elder = age', 0],
  ['not cash > 9 and ticket', 1],
  ['5 < cash <= 7', 1],
  ['0.1 + 0.2 == 0.3', 1],
  ['undeclared + 1', 1],
  ['`fountain 1`.depth * 2', 4],
  ['`Fountain 1`.colour == favourite and `fountain 1`.colour == blue', 1],
  ['in(west hall) + 2 * in(exit)', 1],
  ['me + population + time + stay', 4],
  ['clock - 08:30', 1],
  ['time > 8:30 am and clock < "09:00"', 1],
])('%s is %d', async (text, value) => expect(await valueOf(text)).toBeCloseTo(value, 9));

test.each([
  ['cash +', /urgency: expected a name or a value at the end/],
  ['(cash > 3', /expected "\)"/],
  ['cash 3', /expected an operator/],
  ['cash # 3', /cannot read "# 3"/],
  ['mni(1, 2)', /did you mean "min"/],
  ['abs(1, 2)', /takes 1 value/],
  ['self.cups', /"self" is the object that gives a service/],
  ['age > child', /labels have no order/],
  ['('.repeat(60) + '1' + ')'.repeat(60), /nesting deeper than 50/],
  ['0 < ('.repeat(45) + '1' + ') < 2'.repeat(45), /cannot stand in the middle of another/],
  ['1+'.repeat(2000) + '1', /at most 2000 characters/],
])('fault %#: it is refused with its place', async (text, message) =>
  expect(await refusal(scenarioOf(text))).toMatch(message),
);

test('a word that could be a label or an attribute is refused, until it is quoted', async () => {
  const both = { ...traits, child: true };
  expect(await refusal(scenarioOf('age == child', both))).toMatch(/could be a label or the attribute/);
  await expect(createSimulation(scenarioOf("age == 'child'", both))).resolves.toBeDefined();
});

test.each([
  ['time >= 0 or 1 / 0 < 3', 1],
  ['1 / 0 < 3 or time >= 0', 1],
  [Array(70).fill('0 > 0').join(' or '), 0],
])('condition %#: either side of an or is enough, and nothing less', async (when, spawned) => {
  const { summary } = await run(room({}, walkers({ at: [1, 5], when }), { duration: 0.1 }));
  expect(summary.spawned).toBe(spawned);
});

test('a quantity of the body takes no label', async () => {
  const objects = [thing('mirror', [1, 1], { look: { effects: "radius = 'large'" } })];
  expect(await refusal(room({ objects }, []))).toMatch(/effects.0: radius must be a number/);
});

test('where there is no self, container and owner are names like any other', async () => {
  const objects = [{ name: 'container', at: [1, 1], attributes: { load: 1 } }];
  const simulation = await createSimulation(room({ objects }, [], { events: { at: 0, set: 'container.load += 2' } }));
  simulation.step();
  expect(simulation.describeObject('container').attributes.load).toBe(3);
});

test('arithmetic agrees with JavaScript on random trees', async () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.integer({ min: 1, max: 20 }).map((value) => ({ text: `${value}`, value, rank: 3 })),
      tie('pair'),
      tie('pair'),
    ),
    pair: fc.tuple(tie('tree'), fc.constantFrom('+', '-', '*'), tie('tree')).map(([left, operator, right]) => {
      const rank = operator === '*' ? 2 : 1;
      const value = { '+': left.value + right.value, '-': left.value - right.value, '*': left.value * right.value }[
        operator
      ];
      return {
        text: `${left.rank < rank ? `(${left.text})` : left.text} ${operator} ${right.rank <= rank ? `(${right.text})` : right.text}`,
        value,
        rank,
      };
    }),
  }));
  await fc.assert(
    fc.asyncProperty(tree, async ({ text, value }) => void expect(await valueOf(text)).toBe(value + 0)),
    { seed: 4, numRuns: 60 },
  );
});

test('any text is either read or refused, and nothing else is thrown', () => {
  const token = fc.constantFrom(
    ..."cash age child self . ( ) , == < += and not in min 1 2.5 15% min / 08:30 25:99 ' ` constructor __proto__ é".split(
      ' ',
    ),
  );
  const property = fc.property(fc.array(token, { maxLength: 7 }), fc.constantFrom(' ', ''), (tokens, gap) => {
    const text = tokens.join(gap);
    for (const part of [{ requires: text }, { effects: text }]) {
      try {
        checkScenario(room({ objects: [{ name: 'thing', at: [1, 1], services: { use: part } }] }, []));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.problems[0].path.slice(0, 3)).toEqual(['world', 'objects', 0]);
      }
    }
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});
