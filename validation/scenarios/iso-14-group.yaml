# After ISO 20414 test 14: a group of five with differing speeds crosses a room.
format: 1
name: A group stays together
duration: 3 min
world:
  walkable: { rect: [0, 0, 40, 15] }
  objects:
    - { name: out, kind: exit, shape: { rect: [39.5, 7, 0.5, 1] } }
crowds:
  - name: family
    profile:
      extends: walkers
      traits: { speed: { uniform: [0.5, 1.6] } }
      groupSize: 5
    socket:
      spawn: { area: { rect: [0, 5, 4, 5] }, count: 5 }
