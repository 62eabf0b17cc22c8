format: 1
extends: people.json
knows: everything
groupSize: { 1: 3, 2: 1 }
traits:
  thirst: 0.9
  speed: { normal: [1.4, 0.1], min: 1.2, max: 1.6 }
  boredom: { weibull: [0.3, 2] }
  hunger: { exponential: 0.1 }
scores: { means: [25, 18, 12], deviations: [5, 4, 4], correlations: [0.2, 0, 0.2] }
drift: { hunger: 0.01/min }
ambitions:
  nap: false
  drink: { want: thirst < 0.2, urgency: 1 + thirst, when: thirst > 0.5, once: true, by: '08:30' }
  leave: { want: gone, urgency: 0.1 + stay / 1 h }
default:
  traits: { tiredness: 1 }
  scores: [[20, 15, 8], [31, 9, 12]]
  drift: { bladder: 0.01/min }
  ambitions: { rest: { want: tiredness < 0.2, urgency: 0.9, every: 10 min } }
slices:
  purpose:
    fallback: others
    demographics:
      fan:
        share: 50%
        traits: { boredom: 1 }
        scores: published
        drift: { hunger: 0 }
        ambitions: { watch: { want: [boredom < 0.2, in(stage)], urgency: 0.8, once: true } }
      pickpocket: { share: 1%, when: population > 100 }
