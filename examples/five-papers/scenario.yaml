# Five papers in one chain (docs/papers.md). Thirsty strangers wait in a foyer until they are told to go into the gallery.
# There they see a sign, which tells them of two things that have only names. They draw cash, and buy a drink.
# When the alarm sounds, the private leave first and the public wait for the others.
#   throngway run examples/five-papers/scenario.yaml
format: 1
name: An evening at the gallery
seed: 1
duration: 12 min
world:
  walkable: { rect: [0, 0, 34, 14] }
  obstacles:
    # The walls between the foyer and the gallery, and between the gallery and the lounge.
    - { rect: [8, 2.5, 0.3, 11.5] }
    - { rect: [24, 0, 0.3, 11.5] }
  kinds:
    drinks sign: # a white disc on a green plate
      pointsTo: [SM_VendingMachine_02, SM_ATM_01]
      look:
        plate: { shape: square, color: green, size: 1 m }
        mark: { shape: circle, color: white, size: 0.5 m, is: in plate }
  objects:
    - { name: way in, kind: exit, shape: { rect: [0, 9, 0.5, 3] } }
    - { name: sign, kind: drinks sign, at: [21, 7], facing: west }
    - { name: SM_ATM_01, at: [33.5, 10] }
    - { name: SM_VendingMachine_02, at: [29, 0.5] }
  areas:
    gallery: { rect: [14, 3, 5, 7] }
crowds:
  - name: guests
    profile:
      extends: occupants
      knows: by shapes
      traits:
        thirst: 0.9
        searchTime: 0 # too polite to wander about
        temperament: { private: 50%, public: 50% }
      ambitions:
        drink: { want: thirst < 0.3 }
    socket:
      spawn: { area: { rect: [2, 8, 4, 5] }, count: 8 }
rules: at 1 min the guests must go to the gallery
events:
  - { at: 8 min, alarm: true }
