# The crowd of "Semantic Modeling of Reusable Crowd Entities", section 6. It names nothing in any world.
format: 1
traits:
  age: { child: 15%, adult: 70%, elder: 15% }
  gender: { female: 50%, male: 50% }
  speed: { normal: [1.34, 0.15] }
  bladder: { uniform: [0, 0.5] }
  tiredness: { uniform: [0, 0.57] }
  determination: 0.15
  distractibility: 0.1
drift: { bladder: 0.02/min, tiredness: 0.01/min }
ambitions:
  go home: { want: gone, urgency: 0.1 + stay / 30 min }
  use a toilet: { want: bladder < 0.2, urgency: 2 * bladder, when: bladder > 0.6 }
  rest: { want: tiredness < 0.3, urgency: tiredness, when: [tiredness > 0.6, age != child] }

slices:
  generation:
    demographics:
      children: { share: 100%, when: age == child, traits: { speed: { normal: [1.45, 0.15] } } }
      elders:
        share: 100%
        when: age == elder
        traits: { speed: { normal: [1, 0.12] }, tiredness: { uniform: [0.45, 0.9] } }
        drift: { tiredness: 0.08/min }
  fun:
    demographics:
      playful child:
        share: 80%
        when: age == child
        traits: { boredom: 0.8 }
        ambitions: &fun
          have fun: { want: boredom < 0.3, urgency: 0.6 }
      playful adult: { share: 10%, when: age == adult, traits: { boredom: 0.8 }, ambitions: *fun }
  drink:
    demographics:
      thirsty adult:
        share: 50%
        when: age == adult
        traits: { thirst: 0.8 }
        ambitions: &drink
          drink: { want: thirst < 0.3, urgency: 0.8 }
      thirsty elder: { share: 75%, when: age == elder, traits: { thirst: 0.8 }, ambitions: *drink }
  lodging:
    demographics:
      hotel guest:
        share: 50%
        when: [age == adult, not `thirsty adult`]
        traits: { tiredness: { uniform: [0.2, 0.68] } }
        ambitions:
          check in: { want: guest, urgency: 0.9 }
