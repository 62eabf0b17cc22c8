# After RiMEA test 1: one walker at 1.33 m/s covers 40 m of a corridor 2 m wide.
format: 1
name: One walker in a corridor
duration: 1 min
world:
  walkable: { rect: [-1, 0, 43, 2] }
  objects:
    - { name: east, kind: exit, shape: { rect: [41, 0, 1, 2] } }
crowds:
  - name: walker
    profile: { extends: walkers, traits: { speed: 1.33 } }
    socket:
      spawn: { at: [-0.5, 1] }
measures:
  lines:
    start: [[0, 0], [0, 2]]
    finish: [[40, 0], [40, 2]]
