# Commuters come ahead of their own train, buy a ticket if they lack one, pass the gates, and let others off first.
# The second train is four minutes late.
#   throngway run examples/commuters/scenario.yaml
format: 1
name: Commuters
starts: '07:50'
duration: 32 min
world:
  walkable: { rect: [0, 0, 40, 17] }
  obstacles:
    - rect: [0, 10, 16, 0.3]
    - rect: [17, 10, 0.5, 0.3]
    - rect: [18.5, 10, 0.5, 0.3]
    - rect: [20, 10, 20, 0.3]
  kinds:
    ticket machine:
      services:
        buy ticket: { takes: 20 s, effects: [ticket = true] }
  areas:
    street: { rect: [1, 1, 3, 6] }
    platform 1: { shape: { rect: [0, 10.3, 40, 6.7] }, admits: ticket }
  objects:
    - { name: way out, kind: exit, shape: { rect: [39.5, 2, 0.5, 4] } }
    - { name: machine 1, kind: ticket machine, at: [9, 0], facing: north }
    - { name: machine 2, kind: ticket machine, at: [14, 0], facing: north }
  stops:
    - name: platform 1
      doors: [[9, 17], [19, 17], [29, 17]]
      requires: ticket
      capacity: 200
      timetable: { from: '07:59', every: 10 min, dwell: 1 min }
crowds:
  - name: commuters
    profile:
      extends: walkers
      traits: { ticket: { true: 70%, false: 30% } }
      ambitions: { leave: { want: boarded } }
    socket:
      spawn: { area: street, catches: platform 1, count: 60, ahead: { uniform: [2 min, 9 min] } }
  - name: arrivals
    profile: walkers
    socket:
      spawn: { stop: platform 1, count: 30 }
events:
  - { at: '08:05', set: '`platform 1`.delay = 4 min' }
