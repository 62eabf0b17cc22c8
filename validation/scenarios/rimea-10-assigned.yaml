# After RiMEA test 10: twelve rooms along a corridor. The eight western ones are assigned to the main exit,
# although two of them are nearer to the side exit.
format: 1
name: Assigned exits
duration: 3 min
world:
  walkable: { rect: [0, 0, 18, 12] }
  obstacles:
    # Between the rooms
    - { rect: [2.9, 0, 0.2, 5] }
    - { rect: [5.9, 0, 0.2, 5] }
    - { rect: [8.9, 0, 0.2, 5] }
    - { rect: [11.9, 0, 0.2, 5] }
    - { rect: [14.9, 0, 0.2, 5] }
    - { rect: [2.9, 7, 0.2, 5] }
    - { rect: [5.9, 7, 0.2, 5] }
    - { rect: [8.9, 7, 0.2, 5] }
    - { rect: [11.9, 7, 0.2, 5] }
    - { rect: [14.9, 7, 0.2, 5] }
    # Along the corridor, with a door 1 m wide to each room
    - { rect: [0, 4.8, 1, 0.2] }
    - { rect: [2, 4.8, 2, 0.2] }
    - { rect: [5, 4.8, 2, 0.2] }
    - { rect: [8, 4.8, 2, 0.2] }
    - { rect: [11, 4.8, 2, 0.2] }
    - { rect: [14, 4.8, 2, 0.2] }
    - { rect: [17, 4.8, 1, 0.2] }
    - { rect: [0, 7, 1, 0.2] }
    - { rect: [2, 7, 2, 0.2] }
    - { rect: [5, 7, 2, 0.2] }
    - { rect: [8, 7, 2, 0.2] }
    - { rect: [11, 7, 2, 0.2] }
    - { rect: [14, 7, 2, 0.2] }
    - { rect: [17, 7, 1, 0.2] }
  objects:
    - { name: main, kind: exit, shape: { rect: [0, 5, 0.4, 2] }, requires: bound == main }
    - { name: side, kind: exit, shape: { rect: [17.6, 5, 0.4, 2] }, requires: bound == side }
crowds:
  - name: western rooms
    profile: { extends: walkers, traits: { bound: main } }
    socket:
      spawn:
        - { area: { rect: [0, 0, 3, 4.5] }, count: 2 }
        - { area: { rect: [3, 0, 3, 4.5] }, count: 2 }
        - { area: { rect: [6, 0, 3, 4.5] }, count: 2 }
        - { area: { rect: [9, 0, 3, 4.5] }, count: 2 }
        - { area: { rect: [0, 7.5, 3, 4.5] }, count: 2 }
        - { area: { rect: [3, 7.5, 3, 4.5] }, count: 2 }
        - { area: { rect: [6, 7.5, 3, 4.5] }, count: 2 }
        - { area: { rect: [9, 7.5, 3, 4.5] }, count: 2 }
  - name: eastern rooms
    profile: { extends: walkers, traits: { bound: side } }
    socket:
      spawn:
        - { area: { rect: [12, 0, 3, 4.5] }, count: 2 }
        - { area: { rect: [15, 0, 3, 4.5] }, count: 2 }
        - { area: { rect: [12, 7.5, 3, 4.5] }, count: 2 }
        - { area: { rect: [15, 7.5, 3, 4.5] }, count: 2 }
