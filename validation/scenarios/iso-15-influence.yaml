# After ISO 20414 test 15: someone midway between two exits chooses while five others make for the right one.
format: 1
name: Following others
duration: 1 min
world:
  walkable: { rect: [0, 0, 16, 12] }
  objects:
    - { name: left, kind: exit, shape: { rect: [0, 11.5, 1, 0.5] }, requires: not directed }
    - { name: right, kind: exit, shape: { rect: [15, 11.5, 1, 0.5] } }
crowds:
  - name: chooser
    profile: walkers
    socket:
      spawn: { at: [8, 1], from: 2 s }
  - name: others
    profile: { extends: walkers, traits: { directed: true } }
    socket:
      spawn: { area: { rect: [6, 3, 4, 2] }, count: 5 }
