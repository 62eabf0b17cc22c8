# After RiMEA test 4: a corridor filled evenly, here at 2 people a m².
# Its middle is measured before the thinning at either end reaches it.
format: 1
name: Speed at a set density
duration: 30 s
world:
  walkable: { rect: [0, 0, 121, 4] }
  objects:
    - { name: east, kind: exit, shape: { rect: [120, 0, 1, 4] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn: { area: { rect: [0, 0, 120, 4] }, count: 960 }
measures:
  areas:
    middle: { shape: { rect: [50, 0, 20, 4] }, from: 10 s }
