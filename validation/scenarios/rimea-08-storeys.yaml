# After RiMEA test 8: three storeys empty by one stairwell. Change the speed, the counts or the stairs' width.
format: 1
name: Three storeys
duration: 10 min
world:
  floors:
    ground:
      {
        walkable: &plan { rect: [0, 0, 24, 10] },
        obstacles: &walls [{ rect: [12, 0, 0.2, 4] }, { rect: [12, 6, 0.2, 4] }],
      }
    first: { elevation: 3, walkable: *plan, obstacles: *walls }
    second: { elevation: 6, walkable: *plan, obstacles: *walls }
  stairs:
    - { from: { floor: ground, at: [21, 2] }, to: { floor: first, at: [15, 2] }, width: 1.5 }
    - { from: { floor: first, at: [15, 8] }, to: { floor: second, at: [21, 8] }, width: 1.5 }
  objects:
    - { name: street, kind: exit, floor: ground, shape: { rect: [23.5, 4, 0.5, 2] } }
crowds:
  - name: occupants
    profile: { extends: walkers, traits: { speed: 1.3 } }
    socket:
      spawn:
        - { floor: ground, area: &office { rect: [0, 0, 12, 10] }, count: 40 }
        - { floor: first, area: *office, count: 40 }
        - { floor: second, area: *office, count: 40 }
