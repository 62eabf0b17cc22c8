# The airport of "Semantic Modeling of Reusable Crowd Entities": a world and a profile, each in a file of its own.
#   throngway run examples/airport/scenario.yaml
format: 1
name: Airport
duration: 30 min
world: world.yaml
crowds:
  - name: travellers
    profile: travellers.yaml
    socket:
      cap: 50
      spawn:
        - { area: west end, rate: 7/min, arrivals: poisson }
        - { area: east end, rate: 7/min, arrivals: poisson }
