# A concourse with benches on one side, and a bank, a hotel, a café, a hidden garden and an arcade on the other.
format: 1
walkable: { rect: [0, 0, 60, 20] }
obstacles:
  # The shop fronts, with a gap for each door
  - rect: [0, 10, 5, 0.2]
  - rect: [7, 10, 11, 0.2]
  - rect: [20.5, 10, 11.5, 0.2]
  - rect: [34.5, 10, 7, 0.2]
  - rect: [42.5, 10, 9, 0.2]
  - rect: [54.5, 10, 5.5, 0.2]
  # The walls between the shops
  - rect: [12, 10, 0.2, 10]
  - rect: [27, 10, 0.2, 10]
  - rect: [39, 10, 0.2, 10]
  - rect: [46, 10, 0.2, 10]

modules:
  seat:
    services:
      sit: { takes: { uniform: [40 s, 80 s] }, effects: [tiredness = 0] }

kinds:
  grown-ups only: { admits: age != child }
  cash machine:
    services:
      withdraw: { takes: 4 s, effects: [cash += 5] }
  bank counter:
    services:
      withdraw: { takes: 45 s, effects: [cash += 20] }
      get voucher: { takes: 20 s, slots: 2, effects: [voucher = true] }
  reception:
    services:
      check in: { takes: 20 s, slots: 2, requires: voucher, effects: [voucher = false, guest = true] }
  guest lift:
    services:
      go to room: { takes: 4 s, slots: 4, requires: guest, effects: [gone = true] }
  bench:
    modules: [seat]
    services: { sit: { slots: 2 } }
  lounge chair:
    modules: [seat]
    services: { sit: { requires: guest } }
  coffee bar:
    services:
      buy coffee: { takes: 20 s, slots: 3, requires: cash >= 4, effects: [cash -= 4, thirst = 0, bladder += 0.4] }
  plum tree:
    services:
      eat plum: { takes: 10 s, slots: 2, effects: [hunger -= 0.2, bladder += 0.2] }
  arcade machine:
    services:
      play: { takes: { uniform: [45 s, 90 s] }, requires: cash >= 4, effects: [cash -= 4, boredom = 0] }

areas:
  west end: { rect: [1.5, 1, 2, 8] }
  east end: { rect: [56.5, 1, 2, 8] }
  bank: { kind: grown-ups only, shape: { rect: [0, 10.2, 12, 9.8] } }
  hotel: { rect: [12.2, 10.2, 14.8, 9.8] }
  café: { kind: grown-ups only, shape: { rect: [27.2, 10.2, 11.8, 9.8] } }
  garden: { rect: [39.2, 10.2, 6.8, 9.8] }
  arcade: { rect: [46.2, 10.2, 13.8, 9.8] }

stops:
  - name: gate A1
    doors: [[48, 0]]
    requires: flying
    flow: 15/min
    timetable: { times: [15 min], dwell: 10 min }

objects:
  - { name: west exit, kind: exit, shape: { rect: [0, 3, 0.6, 4] } }
  - { name: east exit, kind: exit, shape: { rect: [59.4, 3, 0.6, 4] } }
  - { name: ATM, kind: cash machine, at: [24, 10.1], facing: south }
  - { name: bank counter, kind: bank counter, shape: { rect: [3, 17.5, 6, 0.8] }, facing: south }
  - { name: reception, kind: reception, shape: { rect: [14, 17.5, 4, 0.8] }, facing: south }
  - { name: lift, kind: guest lift, shape: { rect: [23.5, 19.4, 2.4, 0.6] }, facing: south }
  - { name: lounge chair 1, kind: lounge chair, at: [23.5, 12.5] }
  - { name: lounge chair 2, kind: lounge chair, at: [25.5, 14] }
  - { name: coffee bar, kind: coffee bar, shape: { rect: [30.5, 17.5, 5, 0.8] }, facing: south }
  - { name: plum tree 1, kind: plum tree, shape: { circle: [41.2, 17, 0.5] } }
  - { name: plum tree 2, kind: plum tree, shape: { circle: [44, 14.5, 0.5] } }
  - { name: game 1, kind: arcade machine, shape: { rect: [49, 18.9, 1, 1.1] }, facing: south }
  - { name: game 2, kind: arcade machine, shape: { rect: [51.3, 18.9, 1, 1.1] }, facing: south }
  - { name: game 3, kind: arcade machine, shape: { rect: [53.6, 18.9, 1, 1.1] }, facing: south }
  - { name: game 4, kind: arcade machine, shape: { rect: [55.9, 18.9, 1, 1.1] }, facing: south }
  - { name: bench 1, kind: bench, shape: { rect: [20, 0, 2, 0.6] }, facing: north }
  - { name: bench 2, kind: bench, shape: { rect: [26, 0, 2, 0.6] }, facing: north }
  - { name: bench 3, kind: bench, shape: { rect: [32, 0, 2, 0.6] }, facing: north }
  - { name: bench 4, kind: bench, shape: { rect: [38, 0, 2, 0.6] }, facing: north }
