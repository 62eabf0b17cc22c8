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
      # Nobody here has a seat on the flight; flight.yaml has those who do.
      spawn:
        - { area: west end, rate: 7/min, arrivals: poisson, attributes: { flying: false } }
        - { area: east end, rate: 7/min, arrivals: poisson, attributes: { flying: false } }
