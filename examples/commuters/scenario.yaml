# Commuters buy a ticket if they lack one, pass the gates, and wait for a train that leaves on time, full or not.
#   throngway run examples/commuters/scenario.yaml
format: 1
name: Commuters
starts: '07:50'
duration: 31 min
world:
  walkable: { rect: [0, 0, 40, 18] }
  obstacles:
    - rect: [0, 10, 17, 0.3]
    - rect: [18, 10, 0.5, 0.3]
    - rect: [19.5, 10, 20.5, 0.3]
  kinds:
    ticket machine:
      services:
        buy ticket: { takes: 20 s, effects: [ticket = true] }
    carriage:
      services:
        board: { opens: train.boarding, takes: 2 s, slots: 2, effects: [gone = true] }
  areas:
    street: { rect: [1, 1, 3, 6] }
    platform: { shape: { rect: [0, 10.3, 40, 6.7] }, admits: ticket }
  objects:
    - { name: machine 1, kind: ticket machine, at: [9, 0], facing: north }
    - { name: machine 2, kind: ticket machine, at: [14, 0], facing: north }
    - { name: train, shape: { rect: [2, 17.2, 36, 0.8] }, attributes: { boarding: false } }
    - { name: front doors, kind: carriage, shape: { rect: [9, 17, 1.6, 0.2] }, facing: south }
    - { name: middle doors, kind: carriage, shape: { rect: [18, 17, 1.6, 0.2] }, facing: south }
    - { name: rear doors, kind: carriage, shape: { rect: [27, 17, 1.6, 0.2] }, facing: south }
crowds:
  - name: commuters
    profile:
      extends: walkers
      traits: { ticket: { true: 70%, false: 30% } }
    socket:
      spawn: { area: street, rate: 7/min, arrivals: poisson, until: '08:16' }
events:
  - { at: '07:59', every: 10 min, set: train.boarding = true }
  - { at: '08:00', every: 10 min, set: train.boarding = false }
