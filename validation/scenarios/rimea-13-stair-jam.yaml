# After RiMEA test 13: 150 people leave a room by a corridor 12 × 2 m, which ends at a stair up.
format: 1
name: A jam at a stair
duration: 5 min
world:
  floors:
    lower: { walkable: [[0, 0], [10, 0], [10, 4], [27, 4], [27, 6], [10, 6], [10, 10], [0, 10]] }
    upper: { elevation: 3, walkable: { rect: [22, 4, 10, 2] } }
  stairs:
    - { from: { floor: lower, at: [22, 5] }, to: { floor: upper, at: [27, 5] }, width: 2 }
  objects:
    - { name: out, kind: exit, floor: upper, shape: { rect: [31.5, 4, 0.5, 2] } }
crowds:
  - name: walkers
    profile: walkers
    socket:
      spawn: { floor: lower, area: { rect: [0, 0, 10, 10] }, count: 150 }
measures:
  areas:
    foot of the stair: { shape: { rect: [19, 4, 3, 2] }, floor: lower, from: 25 s, until: 55 s }
