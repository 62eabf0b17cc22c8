# After IMO test 8: 100 people cross from one room to another by a corridor 10 × 2 m, here against 50.
format: 1
name: Counterflow between two rooms
duration: 10 min
world:
  walkable: { rect: [0, 0, 30, 10] }
  obstacles: [{ rect: [10, 0, 10, 4] }, { rect: [10, 6, 10, 4] }]
  objects:
    - { name: west, kind: exit, shape: { rect: [0, 0, 0.5, 10] }, requires: bound == west }
    - { name: east, kind: exit, shape: { rect: [29.5, 0, 0.5, 10] }, requires: bound == east }
crowds:
  - name: eastbound
    profile: { extends: walkers, traits: { bound: east } }
    socket:
      spawn: { area: { rect: [0.5, 0, 4, 10] }, count: 100 }
  - name: westbound
    profile: { extends: walkers, traits: { bound: west } }
    socket:
      spawn: { area: { rect: [25.5, 0, 4, 10] }, count: 50 }
