format: 1
name: Every key
seed: 7
starts: '08:00'
duration: 3 min
motion: walking
world: world.yaml
crowds:
  - name: shoppers
    profile: shoppers.yaml
    control: semantic
    socket:
      entity: human
      cap: 30
      when: not alarm
      spawn:
        - { area: entrance, count: 4 }
        - { area: entrance 1, rate: 30/min, count: 3, arrivals: even, from: 2 s }
        - { area: { rect: [24, 17, 4, 2] }, floor: gallery, count: 1, every: 10 s, until: 15 s }
        - { area: entrance 2, rate: 6/min, arrivals: poisson, until: '08:00:20', when: cafe.open }
  - name: staff
    profile: { extends: occupants, ambitions: { work: { want: worked } } }
    socket:
      entity: guard
      owns: desk
      spawn: { at: [[32, 4], [34, 4]], attributes: { post: east } }
  - name: strangers
    profile: { extends: occupants, knows: by sight }
    socket: { spawn: { count: 2 } }
  - name: Laura
    control: guided
    profile: { knows: by shapes }
    socket: { spawn: { at: [6, 7] } }
  - name: band
    control: scripted
    profile: walkers
    paths: ["24 4\nperform play for 2 s\nleave"]
    socket: { spawn: { at: [22, 4] } }
rules: ['at 1 Laura goes to the kiosk']
synonyms: { bin: [kiosk] }
replay: [{ time: 30 s, text: Laura performs wave for 1 s, by: Ada }]
events:
  - { at: 1 s, add: { name: crate, shape: { rect: [26, 1, 1, 1] } } }
  - { at: 2 s, move: { object: crate, shape: { rect: [26, 17, 1, 2] }, floor: gallery } }
  - { at: 3 s, move: { object: arrow, at: [23, 6], facing: west }, remove: crate }
  - { at: 4 s, attach: { object: old bench, module: wet } }
  - { at: 5 s, detach: { object: old bench, module: wet }, attach: { object: bin, module: painted } }
  - { every: 10 s, until: 30 s, when: population > 0, set: firm.days += 1 }
  - { when: bell.rung > 0, set: hatch.locked = false }
  - { at: '08:02:30', alarm: { cue: ambiguous, area: { rect: [0, 12, 40, 8] }, floor: gallery } }
  - { at: 160 s, alarm: true }
  - { at: 175 s, alarm: false }
measures:
  lines:
    middle: [[28, 0], [28, 12]]
    upstairs: { from: [17, 12], to: [17, 20], floor: gallery }
  areas:
    cafe: cafe
    landing: { shape: { rect: [16, 12, 2, 8] }, floor: gallery, from: 5 s, until: '08:02' }
