# After RiMEA test 5: ten people in a room 8 × 5 m each set off after a delay of their own.
format: 1
name: Start delays
duration: 3 min
world:
  walkable: [[0, 0], [8, 0], [8, 2], [9, 2], [9, 3], [8, 3], [8, 5], [0, 5]]
  objects:
    - { name: out, kind: exit, shape: { rect: [8.5, 2, 0.5, 1] } }
crowds:
  - name: occupants
    profile:
      extends: walkers
      traits: { delay: { uniform: [10 s, 100 s] } }
      ambitions:
        leave: { want: gone, when: stay > delay }
    socket:
      spawn: { area: { rect: [0, 0, 7, 5] }, count: 10 }
