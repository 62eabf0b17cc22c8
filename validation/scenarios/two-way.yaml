# Two people a second enter each end of a corridor 4 m wide, anywhere across it.
format: 1
name: Two-way corridor
duration: 200 s
world:
  walkable: { rect: [0, 0, 34, 4] }
  objects:
    - { name: west, kind: exit, shape: { rect: [0, 0, 1, 4] }, requires: bound == west }
    - { name: east, kind: exit, shape: { rect: [33, 0, 1, 4] }, requires: bound == east }
crowds:
  - name: eastbound
    profile: { extends: walkers, traits: { bound: east } }
    socket:
      spawn: { area: { rect: [1, 0, 5, 4] }, rate: 2/s, until: 100 s }
  - name: westbound
    profile: { extends: walkers, traits: { bound: west } }
    socket:
      spawn: { area: { rect: [28, 0, 5, 4] }, rate: 2/s, until: 100 s }
measures:
  lines:
    middle: [[17, 0], [17, 4]]
  areas:
    middle: { shape: { rect: [15, 0, 4, 4] }, from: 30 s, until: 95 s }
