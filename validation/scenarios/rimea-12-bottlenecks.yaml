# After RiMEA test 12: 150 people go from one room through a passage 5 × 1 m into another, and out by a 1 m exit.
format: 1
name: Two bottlenecks in a row
duration: 5 min
world:
  walkable: { rect: [0, 0, 26, 10] }
  obstacles:
    - { rect: [10, 0, 5, 4.5] }
    - { rect: [10, 5.5, 5, 4.5] }
    - { rect: [25, 0, 1, 4.5] }
    - { rect: [25, 5.5, 1, 4.5] }
  objects:
    - { name: out, kind: exit, shape: { rect: [25.7, 4.5, 0.3, 1] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn: { area: { rect: [0, 0, 5, 10] }, count: 150 }
measures:
  areas:
    before the passage: { shape: { rect: [8, 4, 2, 2] }, from: 20 s, until: 60 s }
    before the exit: { shape: { rect: [23, 4, 2, 2] }, from: 35 s, until: 75 s }
