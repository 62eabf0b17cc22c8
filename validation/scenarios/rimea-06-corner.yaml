# After RiMEA test 6: twenty people round a left-hand corner in a corridor 2 m wide.
format: 1
name: Round a corner
duration: 2 min
world:
  walkable: [[0, 0], [12, 0], [12, 12], [10, 12], [10, 2], [0, 2]]
  objects:
    - { name: out, kind: exit, shape: { rect: [10, 11.5, 2, 0.5] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn: { area: { rect: [0, 0, 6, 2] }, count: 20 }
