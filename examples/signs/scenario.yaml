# Strangers in a shopping arcade need the toilets, which lie round two corners. They know things only by their shapes.
#   throngway run examples/signs/scenario.yaml
format: 1
name: Signs
seed: 1
duration: 12 min
world:
  walkable: { rect: [0, 0, 54, 30] }
  obstacles:
    # Three blocks of shops on each side of the arcade, with passages between them.
    - { rect: [0, 0, 14, 11] }
    - { rect: [17, 3, 15, 8] }
    - { rect: [35, 3, 16, 8] }
    - { rect: [0, 19, 14, 11] }
    - { rect: [17, 19, 15, 8] }
    - { rect: [35, 19, 19, 7] }
    # A pillar.
    - { rect: [9, 13.8, 1, 2.4] }
  kinds:
    notice:
      look:
        plate: { shape: square, color: blue, size: 1 m }
    toilet sign: # a white figure on a blue plate
      pointsTo: toilets
      look:
        plate: { shape: square, color: blue, size: 1 m }
        body: { shape: triangle, color: white, size: 0.55 m, is: below in plate }
        head: { shape: circle, color: white, size: 0.3 m, is: above in plate }
    toilets:
      look:
        door: { shape: rectangle, color: blue, size: [1 m, 1.8 m] }
        mark: { shape: circle, color: white, size: 0.5 m, is: above in door }
      services:
        use: { takes: 40 s, slots: 6, effects: [bladder = 0] }
  objects:
    - { name: way in, kind: exit, shape: { rect: [0, 13, 0.5, 4] } }
    - { name: toilets, kind: toilets, at: [52, 28] }
    - { name: sign, kind: toilet sign, at: [8, 15], facing: west }
crowds:
  - name: strangers
    profile:
      extends: walkers
      knows: by shapes
      traits: { bladder: 0.9 }
      ambitions:
        use a toilet: { want: bladder < 0.4, urgency: 2 }
    socket:
      spawn:
        - { area: { rect: [1, 13, 2, 4] }, rate: 5/min, count: 20 }
