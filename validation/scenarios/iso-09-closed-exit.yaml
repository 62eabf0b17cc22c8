# After ISO 20414 test 9: the door to the nearer of two exits closes after 1 s.
format: 1
name: An exit closes
duration: 1 min
world:
  walkable: { rect: [-2, 0, 19, 10] }
  obstacles:
    - { rect: [-2, 0, 2, 4.5] }
    - { rect: [-2, 5.5, 2, 4.5] }
    - { rect: [15, 0, 2, 4.5] }
    - { rect: [15, 5.5, 2, 4.5] }
  objects:
    - { name: door, kind: door, shape: { rect: [-0.2, 4.5, 0.2, 1] } }
    - { name: near, kind: exit, shape: { rect: [-2, 4.5, 0.5, 1] } }
    - { name: far, kind: exit, shape: { rect: [16.5, 4.5, 0.5, 1] } }
crowds:
  - name: walker
    profile: walkers
    socket:
      spawn: { at: [4, 5] }
events:
  - { at: 1 s, set: door.open = false }
