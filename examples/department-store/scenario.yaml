# Three floors joined by stairs, escalators and a lift, with families, a drawn queue and a turnstile.
#   throngway run examples/department-store/scenario.yaml
format: 1
name: Department store
duration: 20 min
world:
  floors:
    ground: { walkable: { rect: [0, 0, 32, 20] }, obstacles: [{ rect: [3, 0, 0.2, 7] }, { rect: [3, 9, 0.2, 11] }] }
    fashion: { elevation: 4, walkable: { rect: [4, 0, 28, 20] } }
    terrace: { elevation: 8, walkable: { rect: [12, 0, 20, 20] } }
  stairs:
    - {
        name: up,
        from: { floor: ground, at: [10, 17.5] },
        to: { floor: fashion, at: [18, 17.5] },
        width: 1,
        escalator: true,
      }
    - {
        name: down,
        from: { floor: fashion, at: [18, 15.5] },
        to: { floor: ground, at: [10, 15.5] },
        width: 1,
        escalator: true,
      }
    - { name: stairs, from: { floor: fashion, at: [26, 2] }, to: { floor: terrace, at: [19, 2] }, width: 2 }
  lifts:
    - { name: lift, at: [30, 10], capacity: 6 }
  kinds:
    rail:
      services:
        pick clothes: { takes: { uniform: [20 s, 50 s] }, slots: 8, effects: [basket = true] }
    till:
      services:
        pay: { takes: 15 s, slots: 2, requires: basket, effects: [basket = false, clothes += 1] }
    café:
      services:
        have tea: { takes: 60 s, slots: 12, effects: [thirst = 0] }
  areas:
    pavement: { rect: [0.8, 1, 1.6, 4] }
    tea garden: { kind: café, floor: terrace, shape: { rect: [14, 12, 10, 7] } }
    perfume hall: { shape: { rect: [12, 4, 8, 6] }, pace: 60% }
  objects:
    - { name: street, kind: exit, shape: { rect: [0, 14, 0.5, 4] } }
    - { name: revolving door, kind: door, shape: { rect: [3, 7, 0.2, 2] }, flow: 40/min }
    - { name: coats, kind: rail, floor: fashion, shape: { rect: [8, 8, 5, 0.6] } }
    - { name: shirts, kind: rail, floor: fashion, shape: { rect: [18, 9, 5, 0.6] } }
    - {
        name: till,
        kind: till,
        shape: { rect: [24, 0, 3, 0.8] },
        queue: [[25.5, 2.4], [25.5, 3.2], [21, 3.2], [21, 7]],
      }
crowds:
  - name: customers
    profile:
      traits:
        age: { child: 20%, adult: 65%, elder: 15% }
        speed: { normal: [1.25, 0.18] }
        thirst: { uniform: [0, 0.75] }
        patience: { uniform: [1 min, 5 min] }
      groupSize: { 1: 55%, 2: 30%, 3: 10%, 4: 5% }
      ambitions:
        shop: { want: clothes += 1, urgency: 0.7, when: age != child }
        drink: { want: thirst < 0.3, urgency: thirst, when: thirst > 0.55 }
        go home: { want: gone, urgency: 0.1 }
    socket:
      spawn: { area: pavement, rate: 8/min, arrivals: poisson, until: 12 min }
measures:
  lines:
    entrance: [[4, 6], [4, 10]]
  areas:
    tills: { rect: [20, 0.8, 8, 7] }
