# Everyone has a desk of their own, stops for coffee, lunches between twelve and one, and goes home after five.
#   throngway run examples/office-day/scenario.yaml
format: 1
name: Office day
starts: '08:00'
duration: 10 h
world:
  walkable: { rect: [0, 0, 26, 12] }
  obstacles:
    - rect: [18, 0, 0.2, 5]
    - rect: [18, 6.4, 0.2, 5.6]
  kinds:
    desk:
      services:
        work: { takes: { uniform: [8 min, 15 min] }, requires: self.owner == me, effects: [work += 1, thirst += 0.06] }
    coffee machine:
      services:
        make coffee: { takes: 1 min, effects: [thirst = 0] }
    table:
      services:
        eat lunch:
          requires: 12:00 <= clock < 12:45
          takes: { until: clock >= 12:55 }
          slots: 4
          effects: [hunger = 0, thirst = 0]
  areas:
    lobby: { rect: [0.8, 4.5, 1.5, 3] }
    canteen: { rect: [18.2, 0, 7.8, 12] }
  objects:
    - { name: front door, kind: exit, shape: { rect: [0, 5, 0.5, 2] } }
    - { name: desk 1, kind: desk, shape: { rect: [4, 9.5, 1.6, 0.8] }, facing: south }
    - { name: desk 2, kind: desk, shape: { rect: [7.5, 9.5, 1.6, 0.8] }, facing: south }
    - { name: desk 3, kind: desk, shape: { rect: [11, 9.5, 1.6, 0.8] }, facing: south }
    - { name: desk 4, kind: desk, shape: { rect: [14.5, 9.5, 1.6, 0.8] }, facing: south }
    - { name: desk 5, kind: desk, shape: { rect: [4, 1.7, 1.6, 0.8] }, facing: north }
    - { name: desk 6, kind: desk, shape: { rect: [7.5, 1.7, 1.6, 0.8] }, facing: north }
    - { name: desk 7, kind: desk, shape: { rect: [11, 1.7, 1.6, 0.8] }, facing: north }
    - { name: desk 8, kind: desk, shape: { rect: [14.5, 1.7, 1.6, 0.8] }, facing: north }
    - { name: coffee machine, kind: coffee machine, at: [26, 6], facing: west }
    - { name: table 1, kind: table, shape: { circle: [22, 9, 0.7] } }
    - { name: table 2, kind: table, shape: { circle: [22, 3, 0.7] } }
crowds:
  - name: staff
    profile:
      traits:
        speed: { normal: [1.25, 0.12] }
        thirst: { uniform: [0, 0.6] }
        hunger: 0.6
      ambitions:
        work: { want: work += 1, once: false, urgency: 0.4, when: clock < 17:00 }
        have coffee: { want: thirst < 0.2, urgency: thirst, when: thirst > 0.6 }
        have lunch: { want: hunger < 0.2, urgency: 2, when: clock >= 12:00 }
        go home: { want: gone, urgency: 3, when: clock >= 17:00 }
    socket:
      owns: desk
      spawn: { area: lobby, count: 8, rate: 12/h, arrivals: poisson }
