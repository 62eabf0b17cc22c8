# After RiMEA test 9: 1,000 people leave a room 30 × 20 m by four exits 1 m wide.
# Take out the two northern exits for the second case.
format: 1
name: A large room with four exits
duration: 15 min
world:
  walkable: { rect: [0, -1, 30, 22] }
  obstacles:
    - { rect: [0, -1, 7, 1] }
    - { rect: [8, -1, 14, 1] }
    - { rect: [23, -1, 7, 1] }
    - { rect: [0, 20, 7, 1] }
    - { rect: [8, 20, 14, 1] }
    - { rect: [23, 20, 7, 1] }
  objects:
    - { name: south-west, kind: exit, shape: { rect: [7, -1, 1, 0.3] } }
    - { name: south-east, kind: exit, shape: { rect: [22, -1, 1, 0.3] } }
    - { name: north-west, kind: exit, shape: { rect: [7, 20.7, 1, 0.3] } }
    - { name: north-east, kind: exit, shape: { rect: [22, 20.7, 1, 0.3] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn: { area: { rect: [0, 0, 30, 20] }, count: 1000 }
