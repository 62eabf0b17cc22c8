// Seeded calls of the API, such as a game makes on a running simulation. Each depends on the state and the dice alone.
import { InputError } from 'throngway';
import { rect } from './scenes.js';

function callsOn(simulation, dice) {
  const any = (items) => items[Math.floor(dice() * items.length)];
  const { ids } = simulation.view;
  const [agent, object] = [any(ids.toSorted()), any(simulation.layout().objects)?.handle];
  const [at, floor] = [[1000 + 30 * dice(), 14 * dice()], any([0, 0, 1])];
  const shape = rect(...at, 0.3 + 2 * dice(), 0.3 + 2 * dice());
  const kind = any(['desk', 'bench', 'door', 'exit', 'hazard']);
  const traits = [
    { thirst: 1 },
    { cash: 50 },
    { ticket: false },
    { speed: 2 * dice() },
    { radius: 0.1 + 0.2 * dice() },
  ];
  const orders = [
    `person ${agent} goes to the ATM`,
    'the guards go to the lounge',
    `take over person ${agent}`,
    'release everyone',
  ];
  return any([
    ['addObject', { name: kind, kind, shape, floor }],
    ['addObject', { name: 'tap', at, floor, services: { drink: { takes: 2, effects: 'thirst = 0' } } }],
    ['moveObject', object, { at, floor }],
    ['removeObject', object],
    ['changeObject', object, any([{ open: true }, { open: false }, { cups: 0 }])],
    [any(['attachModule', 'detachModule']), object, 'seat'],
    ['changeAgent', agent, any(traits)],
    ['removeAgent', agent],
    [any(['describe', 'explain', 'sightOf']), agent],
    ['placeBody', any(['cart', 'dog']), { at, floor }],
    ['removeBody', 'cart'],
    ['setAlarm', any([true, false, false, { floor }])],
    ['say', any(orders)],
  ]);
}

/** Makes one call, and returns it with its result or its refusal, as text. */
export function meddle(simulation, dice) {
  const [method, ...values] = callsOn(simulation, dice);
  try {
    const result = (method === 'say' ? simulation.direction : simulation)[method](...values);
    return JSON.stringify([method, values, result?.picture ? result.beliefs : result]);
  } catch (error) {
    if (error instanceof InputError) return JSON.stringify([method, values, error.message]);
    throw new Error(`${method}(${JSON.stringify(values)}) at ${simulation.time} s`, { cause: error });
  }
}
