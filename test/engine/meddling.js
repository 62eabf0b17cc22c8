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
  const crowd = any(simulation.direction.crowds).name;
  const target = any(['cart', 'hero', any(ids.toSorted())]);
  const commands = [{ walkTo: at, floor, pace: 2 }, { use: object }, { use: object }, { stop: true }];
  return any([
    ['addAgent', { crowd, at, floor }],
    ['moveAgent', agent, { at, floor }],
    ['command', agent, any(commands)],
    ['command', agent, { [any(['walkTo', 'follow', 'face', 'talkTo'])]: target }],
    ['placeBody', 'hero', { at, floor, crowd }],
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
    ['removeBody', any(['cart', 'hero'])],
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
