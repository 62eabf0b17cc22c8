format: 1
duration: 90 s
world:
  walkable: { rect: [0, 0, 12, 4] }
  kinds:
    tap: { services: { drink: { takes: 2 s, effects: [thirst = 0] } } }
  objects:
    - { name: tap, kind: tap, at: [3, 3.5] }
    - { name: east, kind: exit, shape: { rect: [11, 0, 1, 4] } }
crowds:
  - name: thirsty
    profile:
      traits: { thirst: 1 }
      ambitions: { drink: { want: thirst < 0.5, urgency: 1 }, leave: { want: gone, urgency: 0.1 } }
    socket: { spawn: [{ area: { rect: [0, 0, 2, 4] }, count: 6 }] }
events:
  - { at: 8 s, alarm: true }
measures:
  lines: { gate: [[6, 0], [6, 4]] }
