# The paper's slice of mall visitors. Pickpockets come only when it is crowded.
format: 1
traits:
  age: { adult: 85%, elder: 15% }
  speed: { normal: [1.2, 0.15] }
  cash: { uniform: [0, 60] }
ambitions:
  go home: { want: gone, urgency: 0.1 + stay / 40 min }
slices:
  purpose:
    fallback: others
    demographics:
      shopaholic:
        share: 30%
        ambitions: { shop: { want: clothes += 3, urgency: 0.8 } }
      grocery shopper:
        share: 40%
        ambitions: { stock up: { want: groceries += 1, urgency: 0.8 } }
      impulse buyer:
        share: 16%
        traits: { distractibility: 0.6 }
        ambitions:
          browse: { want: windows += 2, urgency: 0.5 }
          treat: { want: clothes += 1, urgency: 0.05 }
      window shopper:
        share: 12%
        ambitions: { browse: { want: windows += 4, urgency: 0.5 } }
      pickpocket:
        share: 1%
        when: population > 60
        traits: { thief: true }
        ambitions: { steal: { want: loot += 3, urgency: 0.9 } }
