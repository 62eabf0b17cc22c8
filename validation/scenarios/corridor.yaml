# As in the Jülich runs, the inflow and the width of the outlet set the density in a corridor 1.8 m wide.
format: 1
name: One-way corridor
duration: 100 s
world:
  walkable: { rect: [0, 0, 28, 1.8] }
  obstacles: [{ rect: [24, 0, 0.5, 0.3] }, { rect: [24, 1.5, 0.5, 0.3] }]
  objects:
    - { name: east, kind: exit, shape: { rect: [27, 0, 1, 1.8] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn: { area: { rect: [0, 0, 8, 1.8] }, rate: 2.8/s }
measures:
  areas:
    middle: { shape: { rect: [17, 0, 3, 1.8] }, from: 50 s }
