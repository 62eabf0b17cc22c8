// What the village's things offer, and what its people want.

export const kinds = {
  bench: { services: { sit: { takes: '40 min', posture: 'sitting', effects: 'tiredness = 0' } } },
  well: { services: { drink: { takes: '5 s', slots: 2, effects: 'thirst = 0' } } },
  doorstep: { extends: 'exit' },
  stall: {
    services: {
      buy: {
        takes: '4 s',
        provider: 'keepsShop',
        requires: 'coins >= 1',
        effects: ['coins -= 1', 'loaves += 1', 'hunger = 0'],
      },
      mind: { where: 'behind', requires: 'keepsShop', takes: { until: 'clock >= 21:00' }, effects: 'shifts += 1' },
    },
  },
};

const chat = { takes: '6 s', effects: ['boredom = 0', 'self.boredom = 0'] };
const need = (name) => ({ want: `${name} < 0.3`, when: `${name} > 0.6`, urgency: `0.7 * ${name}` });
const some = { uniform: [0.2, 0.9] };

/** They go in at night, and come out again in the morning. */
const resident = {
  ambitions: { 'go to bed': { want: 'gone', when: 'clock >= 21:00 or clock < 06:00', urgency: 2 } },
  returns: { when: ['clock >= 06:00', 'clock < 21:00'], effects: 'coins = 5' },
};

const villager = {
  extends: resident,
  traits: { speed: { normal: [1.2, 0.1] }, coins: 5, hunger: some, thirst: some, tiredness: some, boredom: some },
  drift: { hunger: '0.2/h', thirst: '0.35/h', tiredness: '0.25/h', boredom: '0.35/h' },
  ambitions: { eat: need('hunger'), drink: need('thirst'), rest: need('tiredness'), gossip: need('boredom') },
  services: { chat },
};

const shopkeeper = {
  extends: resident,
  traits: { keepsShop: true },
  ambitions: { work: { want: 'shifts += 1', urgency: 0.3, every: 0, when: 'clock < 21:00' } },
};

export const scenarioIn = (world) => ({
  starts: '09:00',
  day: '20 min',
  world,
  crowds: [
    {
      name: 'villagers',
      profile: villager,
      socket: {
        spawn: [
          { area: { rect: [4, 6, 12, 6] }, count: 7 },
          { area: { rect: [27, 8, 7, 5] }, count: 5 },
        ],
      },
    },
    { name: 'shopkeeper', profile: shopkeeper, socket: { spawn: { at: [14, 15.5] } } },
    // The game itself puts these two into the world.
    { name: 'Mira', profile: { traits: { speed: 2.2 }, services: { chat } } },
    { name: 'player', profile: { traits: { coins: 5, loaves: 0 }, services: { chat } } },
  ],
});
