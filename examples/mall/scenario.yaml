# The airport's crowd, unchanged, beside a crowd of shoppers. The afternoon rush brings out the pickpockets.
#   throngway run examples/mall/scenario.yaml
format: 1
name: Shopping mall
starts: '15:45'
duration: 45 min
world:
  walkable: { rect: [0, 0, 56, 32] }
  obstacles:
    - rect: [0, 22, 9, 0.2]
    - rect: [13, 22, 17, 0.2]
    - rect: [33, 22, 13, 0.2]
    - rect: [49, 22, 7, 0.2]
    - rect: [24, 22, 0.2, 10]
    - rect: [40, 22, 0.2, 10]
    - rect: [4, 26, 14, 0.8]
    - circle: [28, 11, 2]
  kinds:
    cash machine:
      services:
        withdraw: { takes: 10 s, effects: [cash += 50] }
    shelves:
      services:
        fill basket: { takes: { uniform: [40 s, 100 s] }, slots: 14, effects: [basket = true] }
    checkout:
      services:
        pay: { takes: 20 s, requires: [basket, cash >= 15], effects: [basket = false, cash -= 15, groceries += 1] }
    clothes rail:
      attributes: { price: 15 }
      services:
        buy clothes:
          { takes: 40 s, slots: 6, requires: cash >= self.price, effects: [cash -= self.price, clothes += 1] }
    shop window:
      services:
        look: { takes: { uniform: [10 s, 30 s] }, slots: 5, effects: [windows += 1] }
    busy spot:
      services:
        pick a pocket: { takes: 30 s, slots: 3, requires: thief, effects: [loot += 1] }
    juice bar:
      services:
        buy juice: { takes: 15 s, slots: 2, requires: cash >= 4, effects: [cash -= 4, thirst = 0, bladder += 0.3] }
    carousel:
      services:
        ride: { takes: 60 s, slots: 8, requires: age == child, effects: [boredom = 0] }
    toilet:
      services:
        use toilet: { takes: 45 s, slots: 3, effects: [bladder = 0] }
    bench:
      services:
        sit: { takes: 60 s, slots: 3, effects: [tiredness = 0] }
  areas:
    west doors: { rect: [1, 8, 2, 6] }
    east doors: { rect: [53, 8, 2, 6] }
    atrium: { kind: busy spot, shape: { rect: [22, 14, 12, 5] } }
  objects:
    - { name: west exit, kind: exit, shape: { rect: [0, 9, 0.6, 4] } }
    - { name: east exit, kind: exit, shape: { rect: [55.4, 9, 0.6, 4] } }
    - { name: ATM 1, kind: cash machine, at: [20, 0], facing: north }
    - { name: ATM 2, kind: cash machine, at: [36, 0], facing: north }
    - { name: shelves, kind: shelves, shape: { rect: [2, 31.2, 20, 0.8] } }
    - { name: checkout 1, kind: checkout, shape: { rect: [5, 22.8, 1.6, 0.6] }, facing: north }
    - { name: checkout 2, kind: checkout, shape: { rect: [15, 22.8, 1.6, 0.6] }, facing: north }
    - { name: checkout 3, kind: checkout, shape: { rect: [20, 22.8, 1.6, 0.6] }, facing: north }
    - { name: outlet rail, kind: clothes rail, shape: { rect: [29, 28, 6, 0.6] } }
    - { name: boutique rail, kind: clothes rail, shape: { rect: [45, 28, 6, 0.6] }, attributes: { price: 25 } }
    - { name: outlet window, kind: shop window, shape: { rect: [34, 21.8, 5, 0.2] }, facing: south }
    - { name: boutique window, kind: shop window, shape: { rect: [41, 21.8, 4, 0.2] }, facing: south }
    - { name: juice bar, kind: juice bar, shape: { rect: [42, 0, 4, 1] } }
    - { name: carousel, kind: carousel, shape: { circle: [14, 15, 1.6] } }
    - { name: toilets, kind: toilet, shape: { rect: [4, 0, 4, 1] } }
    - { name: bench, kind: bench, shape: { rect: [26.5, 0, 3, 0.6] } }
crowds:
  - name: travellers
    profile: ../airport/travellers.yaml
    socket:
      spawn: { area: east doors, rate: 3/min, arrivals: poisson }
  - name: shoppers
    profile: shoppers.yaml
    socket:
      spawn:
        - { area: west doors, rate: 6/min, arrivals: poisson }
        - { area: east doors, rate: 14/min, arrivals: poisson, from: '16:00', until: '16:20' }
