# After ISO 20414 test 16: someone midway between two exits knows the right one.
format: 1
name: A familiar exit
duration: 1 min
world:
  walkable: { rect: [0, 0, 16, 12] }
  objects:
    - { name: left, kind: exit, shape: { rect: [0, 11.5, 1, 0.5] } }
    - { name: right, kind: exit, shape: { rect: [15, 11.5, 1, 0.5] } }
crowds:
  - name: chooser
    profile: { extends: walkers, traits: { familiarExit: right } }
    socket:
      spawn: { at: [8, 1] }
