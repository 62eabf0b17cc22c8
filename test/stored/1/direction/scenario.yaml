format: 1
seed: 3
duration: 60 s
starts: '08:00'
script: groups.script
rules: language.rules
synonyms: { counter: [ticket office] }
world:
  walkable: { rect: [0, 0, 20, 10] }
  areas:
    hall: { rect: [6, 3, 5, 4] }
    lobby: { rect: [1, 6, 3, 3] }
  objects:
    - { name: counter, at: [8, 9.5], services: { buy ticket: { takes: 1, slots: 4, effects: ticket = true } } }
    - { name: ATM, at: [5, 9.5], services: { withdraw: { takes: 1, slots: 4, effects: cash += 10 } } }
    - { name: phone, at: [12, 9.5], services: { call: { takes: 1, slots: 4, effects: calls += 1 } } }
    - { name: bench, at: [12, 1], services: { sit: { takes: 20, slots: 4, effects: tiredness = 0 } } }
    - name: bar
      at: [15, 9.5]
      attributes: { cups: 5 }
      services:
        buy coffee: { takes: 1, requires: cash >= 3, effects: [cash -= 3, self.cups -= 1, coffee += 1, thirst = 0] }
    - { name: gate, kind: door, shape: { rect: [16, 0, 0.2, 2] } }
    - { name: east, kind: exit, shape: { rect: [19, 4, 1, 2] } }
crowds:
  - name: family
    control: guided
    profile: { traits: { age: child, thirst: 0.8, escapeProbability: 0 } }
    socket: { spawn: { at: [[2, 4.5]] } }
