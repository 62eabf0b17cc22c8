// A small station to give orders in, and a short account of who did what there.
import { createSimulation } from 'throngway';
import { crowd, exit, rect, thing } from '../engine/scenes.js';

export const guided = (name, traits = {}, count = 1, more = {}) => ({
  ...crowd(name, { traits }, { area: rect(0.5, 1, 2.5, 4), count }),
  control: 'guided',
  ...more,
});

const service = (effects, more) => ({ takes: 1, slots: 2, effects, ...more });

export const station = (rules, crowds = [guided('Laura'), guided('Bob'), guided('group 1', {}, 2)], more = {}) => ({
  duration: 50,
  starts: '08:00',
  rules,
  synonyms: { buy: 'purchase', bench: 'seat' },
  world: {
    walkable: rect(0, 0, 12, 6),
    kinds: { bench: { actions: 'rest', services: { sit: service('tiredness = 0') } } },
    areas: { platform: { shape: rect(9, 0, 3, 2), admits: 'ticket' }, 'waiting room': rect(3.5, 2, 2, 2) },
    objects: [
      thing('counter', [7, 5.5], { 'buy ticket': service('ticket = true') }),
      thing('shopping', [7, 0.5], { 'buy hotdog': service('hotdog += 1') }),
      thing('ATM', [4, 5.5], { withdraw: service('cash += 10') }),
      thing(
        'coffee bar',
        [10, 5.5],
        {
          'buy a coffee': service(['cash -= 3', 'self.cups -= 1', 'thirst = 0'], {
            requires: ['cash >= 3', 'self.cups > 0'],
          }),
        },
        { attributes: { cups: 5, open: true } },
      ),
      thing('timetable', [4, 0.5], { read: service('informed') }),
      thing('phone', [5.5, 5.5], { call: service([]) }),
      thing('fish and chips', [5.5, 0.5], { 'eat fish': service('hunger = 0') }),
      { name: 'bench 1', kind: 'bench', at: [8.5, 3] },
      { name: 'gate A', at: [9, 4] },
      exit('east', rect(11.5, 3, 0.5, 1.5)),
    ],
  },
  crowds,
  ...more,
});

/** Runs a scenario, saying things at their times. `deeds` reads `Laura: withdraw, buy a coffee; Bob: leave`. */
export async function play(scenario, says = {}) {
  const simulation = await createSimulation(scenario);
  const [events, answers, names] = [[], [], new Map()];
  simulation.on('enter', ({ agent }) => names.set(agent, simulation.describe(agent).crowd));
  simulation.on('*', (event) => events.push({ ...event, name: names.get(event.agent) }));
  simulation.direction.on('answer', (answer) => answers.push(answer));
  const log = [];
  simulation.direction.on('said', (entry) => log.push(entry));
  while (!simulation.finished) {
    const said = says[simulation.time];
    if (typeof said === 'function') said(simulation);
    else if (said) simulation.direction.say(said);
    simulation.step();
  }
  simulation.dispose();
  const of = (type) => events.filter((event) => event.type === type);
  const done = events.filter(({ type }) => type === 'finish' || type === 'leave');
  const deeds = [...names]
    .map(([id, name]) => [name, done.filter(({ agent }) => agent === id).map(({ service }) => service)])
    .flatMap(([name, services]) => (services.length > 0 ? `${name}: ${services.join(', ')}` : []));
  const told = (type) => answers.filter((answer) => answer.type === type).map(({ message }) => message);
  return { simulation, events, of, answers, log, told, deeds: deeds.join('; ') };
}
