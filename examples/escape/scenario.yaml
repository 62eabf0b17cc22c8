# An alarm rings in a hall. The private start first, the default follow them, and the public go last.
# In ratings.csv, which is invented, people rate the same types.
#   throngway run examples/escape/scenario.yaml
#   throngway ratings examples/escape/ratings.csv
format: 1
name: Escape
duration: 10 min
world:
  walkable: [[0, 0], [20, 0], [20, 8], [42, 8], [42, 12], [20, 12], [20, 20], [0, 20]]
  areas:
    hall: { rect: [0, 0, 20, 20] }
  objects:
    - { name: way out, kind: exit, shape: { rect: [41, 8, 1, 4] } }
crowds:
  - name: audience
    profile:
      extends: occupants
      traits:
        temperament: { private: 1, default: 1, public: 1 }
    socket:
      spawn: { area: hall, count: 60 }
events:
  - { at: 5 s, alarm: true }
