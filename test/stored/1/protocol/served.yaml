format: 1
starts: '08:00'
duration: 1 day
synonyms: {}
rules: |
  when Ann is late then she is worried
world:
  walkable: { rect: [0, 0, 10, 6] }
  objects:
    - { name: tap, at: [5, 6], services: { drink: { takes: 1 s, effects: [thirst = 0] } } }
    - { name: east, kind: exit, shape: { rect: [9, 0, 1, 6] } }
crowds:
  - { name: Ann, control: guided, profile: occupants, socket: { spawn: { at: [[2, 3]] } } }
