# After RiMEA test 11: 1,000 people in the left half of a room 30 × 20 m choose between two exits 1 m wide.
format: 1
name: A near and a far exit
duration: 15 min
world:
  walkable: { rect: [0, 0, 30, 21] }
  obstacles: [{ rect: [0, 20, 21, 1] }, { rect: [22, 20, 5, 1] }, { rect: [28, 20, 2, 1] }]
  objects:
    - { name: near, kind: exit, shape: { rect: [21, 20.7, 1, 0.3] } }
    - { name: far, kind: exit, shape: { rect: [27, 20.7, 1, 0.3] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn: { area: { rect: [0, 0, 15, 20] }, count: 1000 }
