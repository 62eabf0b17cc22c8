format: 1
duration: 60 s
world:
  walkable: { rect: [0, 0, 10, 4] }
  kinds:
    tap: { services: { drink: { takes: 1 s, effects: [thirst = 0] } } }
  objects:
    - { name: tap, kind: tap, at: [3, 3.5] }
    - { name: east, kind: exit, shape: { rect: [9, 0, 1, 4] } }
crowds:
  - name: thirsty
    profile:
      traits: { thirst: 1 }
      ambitions: { drink: { want: thirst < 0.5, urgency: 1 }, leave: { want: gone, urgency: 0.1 } }
    socket: { spawn: [{ area: { rect: [0, 0, 2, 4] }, count: 3 }] }
measures:
  lines: { gate: [[6, 0], [6, 4]] }
  areas: { middle: { rect: [4, 0, 4, 4] } }
