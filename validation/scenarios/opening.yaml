# A hall at 3 people a m² empties through an opening 1.2 m wide and 1 m long.
format: 1
name: Flow through an opening
duration: 4 min
world:
  walkable: { rect: [-4.5, -5, 9, 21] }
  obstacles: [{ rect: [-4.5, -1, 3.9, 1] }, { rect: [0.6, -1, 3.9, 1] }]
  objects:
    - { name: out, kind: exit, shape: { rect: [-4.5, -5, 9, 1] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn: { area: { rect: [-4.5, 1, 9, 3.56] }, count: 96 }
measures:
  lines:
    opening: [[-0.6, -0.5], [0.6, -0.5]]
