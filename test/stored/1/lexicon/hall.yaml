format: 1
world:
  lexicon: { modules: modules, database: names.sqlite }
  walkable: { rect: [0, 0, 20, 8] }
  areas:
    Café: { shape: { rect: [0, 0, 4, 4] }, kind: auto }
  objects:
    - { name: SM_Bench_02, at: [6, 4] }
    - { name: box 7, at: [9, 4] }
    - { name: Stand_02, at: [12, 4] }
    - { name: rock, kind: crate_01, at: [15, 4] }
    - { name: jet, kind: fountain.n.01, modules: [Dry], at: [18, 4] }
crowds:
  - { name: Laura, control: guided, profile: visitors, socket: { spawn: { at: [[10, 1]] } } }
rules: hall.rules
