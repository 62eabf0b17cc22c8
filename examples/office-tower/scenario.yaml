# A fire in an office tower. Smoke fills the third floor from its kitchen and gets into the west staircase. The lift
# stops, most people turn to the east staircase, and wardens take the wheelchair users down from the refuges.
#   throngway run examples/office-tower/scenario.yaml
#   throngway run examples/office-tower/scenario.yaml --seeds 20 --out out/seeds
format: 1
name: Office tower
duration: 15 min
world:
  floors:
    ground: &storey
      walkable: { rect: [0, 0, 44, 16] }
      obstacles:
        # The walls of the two staircases, each with a door 1.1 m wide
        - rect: [0, 3.6, 6.6, 0.2]
        - rect: [7.7, 3.6, 0.5, 0.2]
        - rect: [8, 0, 0.2, 3.6]
        - rect: [37.4, 3.6, 6.6, 0.2]
        - rect: [35.8, 3.6, 0.5, 0.2]
        - rect: [35.8, 0, 0.2, 3.6]
        # The core, and the kitchen
        - rect: [17, 5, 10, 5]
        - rect: [0, 10, 4.5, 0.2]
        - rect: [6, 10, 0.2, 6]
    first: { <<: *storey, elevation: 3.5 }
    second: { <<: *storey, elevation: 7 }
    third: { <<: *storey, elevation: 10.5 }
    fourth: { <<: *storey, elevation: 14 }
  stairs:
    - &west {
        name: west,
        width: 1.3,
        from: { floor: ground, at: [5, 0.9] },
        via: [[0.9, 0.9], [0.9, 2.7]],
        to: { floor: first, at: [5, 2.7] },
      }
    - { <<: *west, from: { floor: first, at: [5, 0.9] }, to: { floor: second, at: [5, 2.7] } }
    - { <<: *west, from: { floor: second, at: [5, 0.9] }, to: { floor: third, at: [5, 2.7] } }
    - { <<: *west, from: { floor: third, at: [5, 0.9] }, to: { floor: fourth, at: [5, 2.7] } }
    - &east {
        name: east,
        width: 1.3,
        from: { floor: ground, at: [39, 0.9] },
        via: [[43.1, 0.9], [43.1, 2.7]],
        to: { floor: first, at: [39, 2.7] },
      }
    - { <<: *east, from: { floor: first, at: [39, 0.9] }, to: { floor: second, at: [39, 2.7] } }
    - { <<: *east, from: { floor: second, at: [39, 0.9] }, to: { floor: third, at: [39, 2.7] } }
    - { <<: *east, from: { floor: third, at: [39, 0.9] }, to: { floor: fourth, at: [39, 2.7] } }
  lifts:
    - { name: lift, at: [22, 3.5] }
  areas:
    kitchen: { floor: third, shape: { rect: [0, 10.2, 6, 5.8] } }
    second refuge: { kind: refuge, floor: second, shape: { rect: [41, 4, 3, 3] } }
    fourth refuge: { kind: refuge, floor: fourth, shape: { rect: [41, 4, 3, 3] } }
  objects:
    - { name: west door, kind: exit, shape: { rect: [0, 5, 0.4, 1.8] } }
    - { name: east door, kind: exit, shape: { rect: [43.6, 5, 0.4, 1.8] } }
crowds:
  - name: workers
    profile: { extends: occupants, traits: { escapeDelay: { lognormal: [45 s, 20 s] } } }
    socket:
      spawn:
        - { floor: first, area: &offices { rect: [7, 4, 34, 12] }, count: 45 }
        - { floor: second, area: *offices, count: 45 }
        - { floor: third, area: *offices, count: 45 }
        - { floor: fourth, area: *offices, count: 45 }
  - name: wheelchair users
    profile: { extends: wheelchairs, traits: { escapeDelay: 20 s } }
    socket: { spawn: [{ floor: second, at: [[30, 12]] }, { floor: fourth, at: [[33, 9]] }] }
  - name: wardens
    profile: { extends: occupants, traits: { assistant: true, escapeDelay: 40 s } }
    socket: { spawn: [{ floor: second, at: [[12, 12]] }, { floor: fourth, at: [[20, 13]] }] }
smoke:
  - { name: fire, area: kitchen, extinction: 2, co: 400 }
  - { name: west offices, floor: third, area: { rect: [0, 3.8, 17, 12.2] } }
  - { name: west landing, floor: third, area: { rect: [0, 0, 8, 3.6] } }
events:
  - { at: 20 s, alarm: true, set: lift.open = false }
  - { at: 40 s, every: 20 s, until: 4 min, set: ['`west offices`.extinction += 0.4', '`west offices`.co += 150'] }
  - { at: 80 s, set: ['`west landing`.extinction = 2', '`west landing`.co = 300'] }
measures:
  areas: { east stairs: east }
  maps: { the second minute: { from: 1 min, until: 2 min } }
