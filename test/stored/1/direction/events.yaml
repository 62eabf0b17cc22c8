format: 1
events:
  - { at: 1 s, set: bar.cups = 0 }
  - { at: 2 s, add: { name: fire, kind: hazard, shape: { circle: [18, 1, 0.5] } } }
  - { at: '08:00:03', alarm: { cue: ambiguous, area: hall } }
  - { when: alarm, set: gate.open = false }
  - { at: 4 s, every: 1 s, until: 6 s, set: bar.cups += 1 }
  - { at: 7 s, alarm: false, remove: fire }
