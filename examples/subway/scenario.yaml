# After a train has come and gone, smoke drifts along the platform, and nearly
# everyone goes on waiting, because the others do. Then a fire closes the
# west stairs, and the alarm rings. People leave their seats and the queue, and climb the east stairs, not the lift.
#   throngway run examples/subway/scenario.yaml
format: 1
name: Subway platform
starts: '09:50'
duration: 12 min
world:
  floors:
    platform: { elevation: -5, walkable: { rect: [0, 0, 70, 9] } }
    concourse: { walkable: { rect: [0, 0, 70, 9] } }
  stairs:
    - { name: west stairs, from: { floor: platform, at: [18, 4.5] }, to: { floor: concourse, at: [9, 4.5] }, width: 3 }
    - { name: east stairs, from: { floor: platform, at: [52, 4.5] }, to: { floor: concourse, at: [61, 4.5] }, width: 3 }
  lifts:
    - { at: [35, 4.5], capacity: 6 }
  kinds:
    bench:
      services:
        sit: { takes: 10 min, slots: 4, effects: [tiredness = 0] }
    drinks machine:
      services:
        buy a drink: { takes: 25 s, effects: [thirst = 0] }
  areas:
    waiting area: { rect: [21, 0.5, 29, 8] }
    west street: { shape: { rect: [1.5, 2, 2, 5] }, floor: concourse }
    east street: { shape: { rect: [66.5, 2, 2, 5] }, floor: concourse }
  objects:
    - { name: west exit, kind: exit, floor: concourse, shape: { rect: [0, 3, 1, 3] } }
    - { name: east exit, kind: exit, floor: concourse, shape: { rect: [69, 3, 1, 3] } }
    - { name: bench, kind: bench, shape: { rect: [26, 8.4, 3, 0.6] }, facing: south }
    - { name: bench, kind: bench, shape: { rect: [41, 8.4, 3, 0.6] }, facing: south }
    - { name: machine, kind: drinks machine, shape: { rect: [31, 8.2, 1, 0.8] }, facing: south }
    - { name: fire, kind: hazard, floor: concourse, shape: { rect: [6.5, 2, 2.4, 5] }, attributes: { active: false } }
  stops:
    - name: southbound
      doors: [[24, 0], [33, 0], [42, 0], [49, 0]]
      requires: not escaping
      timetable: { times: ['09:51'], dwell: 40 s }
crowds:
  - name: passengers
    profile:
      extends: occupants
      groupSize: { 1: 75%, 2: 25% }
      traits:
        temperament: { private: 25%, default: 35%, public: 25%, anxious: 15% }
        stressSensitivity: 1
        thirst: { 1: 15%, 0: 85% }
        tiredness: { 1: 8%, 0: 92% }
      ambitions:
        wait for the train: { want: in(`waiting area`), urgency: 0.2 }
        drink: { want: thirst < 0.5 }
        rest: { want: tiredness < 0.5 }
    socket:
      spawn:
        - { area: waiting area, count: 40 }
        - { area: west street, rate: 10/min, arrivals: poisson, until: '09:55' }
        - { area: east street, rate: 10/min, arrivals: poisson, until: '09:55' }
  - name: arrivals
    profile: walkers
    socket: { spawn: { stop: southbound, count: 25 } }
events:
  - { at: '09:52', alarm: { cue: ambiguous, floor: platform } }
  - { at: '09:55', set: fire.active = true, alarm: true }
