# The same scene twice under plain ORCA: people walk past onlookers, who stand round something in a street.
# In the upper street they have the types of self-consciousness, and keep a wide berth. In the lower they have
# the PEN traits, two of which have so small a radius that they squeeze between the onlookers.
#   throngway run examples/bystanders/scenario.yaml
format: 1
name: Bystanders, by self-consciousness and by PEN
duration: 3 min
motion: orca
world:
  walkable: { rect: [0, 0, 70, 62] }
  obstacles:
    - rect: [0, 30, 70, 2]
    - circle: [35, 47, 1]
    - circle: [35, 15, 1]
  objects:
    - { name: our types, kind: exit, shape: { rect: [68, 32, 2, 30] } }
    - { name: PEN, kind: exit, shape: { rect: [68, 0, 2, 30] } }
crowds:
  - name: onlookers
    profile:
      traits: { personalSpace: 1 }
      ambitions:
        move on: { want: gone, when: stay > 90 s }
    socket:
      spawn:
        - at: [[39.5, 47], [38.2, 50.2], [35, 51.5], [31.8, 50.2], [30.5, 47], [31.8, 43.8], [35, 42.5], [38.2, 43.8]]
        - at: [[39.5, 15], [38.2, 18.2], [35, 19.5], [31.8, 18.2], [30.5, 15], [31.8, 11.8], [35, 10.5], [38.2, 11.8]]
  - name: self-conscious
    profile:
      traits:
        temperament: { default: 1, private: 1, public: 1, anxious: 1 }
      ambitions:
        pass by: { want: gone }
    socket:
      spawn: { area: { rect: [1, 43, 2, 8] }, count: 16, rate: 20/min }
  - name: PEN
    profile:
      traits:
        temperament: { psychotic: 1, extraverted: 1, neurotic: 1 }
      ambitions:
        pass by: { want: gone }
    socket:
      spawn: { area: { rect: [1, 11, 2, 8] }, count: 16, rate: 20/min }
