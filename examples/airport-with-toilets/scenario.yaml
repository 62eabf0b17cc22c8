# The airport's crowd, unchanged, in a terminal that has toilets and free water, and no hotel.
#   throngway run examples/airport-with-toilets/scenario.yaml
format: 1
name: Airport with toilets
duration: 30 min
world:
  walkable: [[0, 0], [44, 0], [44, 12], [30, 12], [30, 26], [14, 26], [14, 12], [0, 12]]
  obstacles:
    - circle: [12, 6, 0.5]
    - circle: [32, 6, 0.5]
    - rect: [14, 20, 3, 0.2]
    - rect: [18.2, 20, 3.8, 0.2]
    - rect: [21.8, 20, 0.2, 6]
  kinds:
    toilet:
      services:
        use toilet: { takes: { lognormal: [45 s, 15 s] }, effects: [bladder = 0] }
    fountain:
      services:
        drink water: { takes: 8 s, effects: [thirst -= 0.3, bladder += 0.25] }
    play corner:
      admits: age == child
      services:
        romp: { takes: 90 s, slots: 6, effects: [boredom = 0] }
    bench:
      services:
        sit: { takes: 60 s, slots: 3, effects: [tiredness = 0] }
  areas:
    arrivals: { rect: [1, 3, 2, 6] }
    toilets: { rect: [14, 20.2, 7.8, 5.8] }
    play corner: { kind: play corner, shape: { rect: [24, 20, 6, 6] } }
  objects:
    - { name: gates, kind: exit, shape: { rect: [43.4, 3, 0.6, 6] } }
    - { name: WC 1, kind: toilet, at: [15, 25.3] }
    - { name: WC 2, kind: toilet, at: [17, 25.3] }
    - { name: WC 3, kind: toilet, at: [19, 25.3] }
    - { name: WC 4, kind: toilet, at: [21, 25.3] }
    - { name: west fountain, kind: fountain, at: [14.1, 15], facing: east }
    - { name: east fountain, kind: fountain, at: [29.9, 15], facing: west }
    - { name: bench 1, kind: bench, shape: { rect: [17, 0, 3, 0.6] } }
    - { name: bench 2, kind: bench, shape: { rect: [24, 0, 3, 0.6] } }
crowds:
  - name: travellers
    profile: ../airport/travellers.yaml
    socket:
      cap: 50
      spawn: { area: arrivals, rate: 10/min, arrivals: poisson }
