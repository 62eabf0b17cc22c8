# After RiMEA test 2: one walker goes up a stair 2 m wide and 10 m long in plan.
format: 1
name: One walker up a stair
duration: 1 min
world:
  floors:
    lower: { walkable: { rect: [0, 0, 20, 4] } }
    upper: { elevation: 5, walkable: { rect: [0, 0, 20, 4] } }
  stairs:
    - { from: { floor: lower, at: [5, 2] }, to: { floor: upper, at: [15, 2] }, width: 2 }
  objects:
    - { name: out, kind: exit, floor: upper, shape: { rect: [19, 0, 1, 4] } }
crowds:
  - name: walker
    profile: { extends: walkers, traits: { speed: 1.34 } }
    socket:
      spawn: { floor: lower, at: [1, 2] }
measures:
  lines:
    foot: { from: [5, 1], to: [5, 3], floor: lower }
    head: { from: [15, 1], to: [15, 3], floor: upper }
