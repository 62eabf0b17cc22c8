# The airport's travellers again, and the passengers of a flight, who pass the time until their gate opens.
#   throngway run examples/airport/flight.yaml
format: 1
name: A flight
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
  - name: flight
    profile:
      {
        extends: travellers.yaml,
        traits: { flying: true },
        ambitions: { go home: false, check in: false, fly: { want: boarded, urgency: 0.3 } },
      }
    socket:
      spawn: { area: west end, catches: gate A1, count: 15, ahead: { uniform: [12 min, 22 min] } }
