format: 1
walkable: hall.wkt
obstacles:
  - { rect: [30, 0, 20 cm, 5] }
  - { circle: [10, 10, 0.5] }
  - [[14, 9], [15, 9], [15, 11]]
  - POLYGON ((24 9, 25 9, 25 10, 24 10, 24 9))
floors:
  gallery: { elevation: 4 m, walkable: { rect: [0, 12, 40, 8] }, obstacles: { rect: [0, 19, 2, 1] } }
stairs:
  - { name: main stairs, from: { floor: ground, at: [8, 17] }, to: { floor: gallery, at: [16, 17] }, width: 2 }
  - { from: { floor: ground, at: [8, 14] }, to: { floor: gallery, at: [16, 14] }, escalator: true }
  - { from: { floor: gallery, at: [22, 14] }, to: { floor: ground, at: [30, 14] }, escalator: 0.75 m/s }
lifts:
  - { name: goods lift, at: [36, 17], floors: [ground, gallery], capacity: 4, speed: 2 m/s, stop: 4 s }

materials:
  wood: { burns: true, weight: 5 }
modules:
  seat:
    actions: sit
    properties: [soft]
    services:
      sit: { takes: { uniform: [2 s, 4 s] }, effects: tiredness = 0 }
  wet: { properties: wet, attributes: { wet: true } }
  painted: { attributes: { colour: green } }
kinds:
  furniture:
    material: wood
    modules: painted
    opaque: false
    services: { shove: { effects: self.shoved } }
    sites: { back: { at: [-0.5, 0] } }
  bench:
    extends: furniture
    without: painted
    services: { shove: false }
    sites:
      back: false
      left: { at: [0.8, 0.5], radius: 30 cm, modules: seat }
      right:
        at: [0.8, -0.5]
        modules: [seat, painted]
        without: painted
        material: wood
        properties: sunny
        actions: [nap]
        attributes: { worn: 15% }
        services: { sit: { takes: { exponential: 3 s, max: 6 s } } }
  cash machine:
    look:
      body: { shape: rectangle, color: grey, size: [0.8, 1.6] }
      screen: { shape: square, color: blue, size: 0.3 m, rotation: 45, is: in body }
    services:
      withdraw: { takes: { normal: [2 s, 0.5 s], min: 1 s }, effects: cash += 10, stands: [[0.7, 0], [0.7, 0.8]] }
  coffee bar:
    solid: true
    attributes: { cups: 50, price: 3 }
    services:
      buy coffee:
        requires: [cash >= self.price, self.cups > 0, container.open]
        effects: [cash -= self.price, self.cups -= 1, owner.till += self.price, thirst = 0]
        takes: { lognormal: [2 s, 1 s] }
        slots: 2
        where: beside
        reactions: [{ service: stamp }, { service: ring, object: bell }]
        gives:
          bin the cup: { want: cups += 1, urgency: 2, when: not alarm, once: true, by: 1 h }
      stamp: { offered: false, effects: stamps += 1 }
  desk:
    services: { work: { requires: self.owner == me, takes: { weibull: [2 s, 2] }, effects: worked } }
  turnstile: { admits: ticket or alarm, flow: 30/min }
  sign: { pointsTo: [exit, coffee bar] }
  company: { attributes: { till: 0 } }
  guard: { extends: human, attributes: { radius: 0.2, ticket: true } }

areas:
  entrance 1: { rect: [1, 1, 3, 4] }
  entrance 2: [[1, 6], [4, 6], [4, 10], [1, 10]]
  cafe: { id: shop, shape: { rect: [6, 0, 8, 5] }, attributes: { open: true }, contains: bin }
  mud: { shape: { circle: [27, 7, 1] }, pace: 50% }
  lane: { shape: { rect: [32, 8, 2, 1] }, oneWay: east }
  stage:
    floor: gallery
    shape: { rect: [18, 16, 5, 3] }
    facing: south
    queue: crowd
    services:
      watch: { opens: time % 10 < 5, takes: { until: time % 10 > 7 }, slots: unlimited, where: inside, effects: boredom = 0 }
objects:
  - { name: ATM, kind: cash machine, at: [5, 0.2], facing: 90, queue: [[5, 2.5], [5, 5]], requires: age != child }
  - { name: bar, kind: coffee bar, shape: { rect: [8, 0.5, 3, 1] }, facing: [0, 1], queue: line }
  - { name: bell, at: [12, 0.2], services: { ring: { offered: false, effects: self.rung += 1 } } }
  - { name: bin, at: [15, 2], services: { drop: { effects: cups += 1, slots: 3 } } }
  - { name: firm, kind: company, at: [0.5, 19], owns: bar }
  - { name: bench, id: old bench, kind: bench, shape: { rect: [17, 2, 0.5, 2] } }
  - { name: bench, kind: bench, floor: gallery, at: [32, 18], facing: north-west }
  - { name: desk, kind: desk, at: [33, 2] }
  - { name: desk, kind: desk, at: [35, 2] }
  - { name: gate, kind: turnstile, shape: { rect: [30, 5, 0.2, 1] } }
  - { name: hatch, kind: door, shape: { rect: [38, 0, 1, 0.2] }, attributes: { open: false, locked: true } }
  - { name: fire, kind: hazard, shape: { circle: [2, 17, 0.5] }, attributes: { active: false } }
  - { name: arrow, kind: sign, at: [22, 6] }
  - { name: east, kind: exit, shape: { rect: [39, 8, 1, 3] } }
  - { name: vault, at: [20, 10], services: { rob: { requires: daring, effects: cash += 1000 } }, floor: gallery }
