# After RiMEA test 15: 500 people in each of three corridors 20 m wide.
# The bent one is as long as the short one on its inside, and as long as the long one on an arc round its outside.
format: 1
name: A large crowd round a corner
duration: 6 min
world:
  walkable: { rect: [0, 0, 84, 81.4] }
  obstacles:
    - [[20, 0], [22, 0], [22, 81.4], [0, 81.4], [0, 50], [20, 50]]
    - [[42, 0], [44, 0], [44, 50], [84, 50], [84, 81.4], [42, 81.4]]
    - { rect: [64, 0, 20, 30] }
  objects:
    - { name: short, kind: exit, shape: { rect: [0, 49.5, 20, 0.5] } }
    - { name: long, kind: exit, shape: { rect: [22, 80.9, 20, 0.5] } }
    - { name: bent, kind: exit, shape: { rect: [83.5, 30, 0.5, 20] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn:
        - { area: { rect: [0, 0, 20, 6] }, count: 500 }
        - { area: { rect: [22, 0, 20, 6] }, count: 500 }
        - { area: { rect: [44, 0, 20, 6] }, count: 500 }
measures:
  areas:
    short: { rect: [0, 0, 20, 50] }
    long: { rect: [22, 0, 20, 81.4] }
    bent: { rect: [44, 0, 40, 50] }
