# Who belongs in a place, by its rooms and by the services of its things. See docs/people.md.
# Floor areas and hourly shares are after SIA 2024, as CityEnergyAnalyst tabulates it. A language model chose the rest.
format: 1

# By a room's use. It gets each of `modules` and `services` that nothing in it offers, with a slot for every `area` m².
# It is part of a home if `home` says so, and never if it has at least `publicFrom` m².
rooms:
  bedroom: { home: true, modules: [lying, dressing] }
  bathroom: { home: true, modules: [toilet, washing, bathing] }
  toilet: { area: 3, modules: [toilet, washing] }
  kitchen: { home: true, modules: [cooking, taking from the larder, drawing water] }
  dining room: { home: true, area: 2, modules: [eating at a table] }
  living room: { home: true, area: 3, modules: [sitting together, watching] }
  utility: { modules: [doing chores] }
  office: { publicFrom: 25, area: 14, modules: [working] }
  library: { publicFrom: 25, modules: [reading together] }
  shop: { publicFrom: 0, customers: 8, modules: [shopping] }
  restaurant: { publicFrom: 0, customers: 4, modules: [ordering at a counter] }
  meeting room:
    publicFrom: 0
    area: 3
    services:
      join a meeting:
        { takes: { until: clock >= meetsAt + 45 min }, posture: sitting, social: true, effects: [meetings += 1] }
  classroom:
    publicFrom: 0
    area: 3
    modules: [presenting]
    services:
      attend the lesson: { takes: { until: clock % 1 h >= 50 min }, posture: sitting, effects: [lessons += 1] }

# Each rule changes the things that offer one of the services under `for`: in homes or elsewhere if `at` says so,
# `with` one of some services nearby, and `unless` one of others is. `set` replaces keys of the service, `add` adds to
# its conditions and effects, and `services` are further ones, with a slot for every `area` m² of a room.
# A rule with a `role` is for the things that have it.
fittings:
  - role: bed
    for: [sleep]
    set:
      takes: { until: clock >= wakeAt and clock < bedAt }
      effects: [nights += 1, tiredness = 0, bladder = 0.9, hunger = 0.6, thirst = 0.3, chores = 1, cash = 60]
    add:
      requires: [clock >= bedAt or clock < wakeAt]
      effects: [dressed = false, bathed = false, loneliness = 0.4, holding = false]
  - role: desk
    for: [work, craft]
    set: { takes: { uniform: [8 min, 20 min] }, effects: [tasks += 1] }
  - { role: desk, for: [sit], set: false }
  - role: board
    for: [present]
    set: { takes: { until: clock % 1 h >= 50 min }, effects: [classes += 1] }
  - role: counter
    for: &sales [pay, buy something, buy a drink, buy a snack, order a meal, buy a ticket, ask for help]
    set: { provider: post == self.post }
    add: { effects: [served += 1] }
    services:
      mind the counter:
        takes: { uniform: [3 min, 8 min] }
        where: behind
        slots: 2
        requires: [self.post == post]
        effects: [watches += 1]
  - { role: counter, for: [buy something], set: { takes: { uniform: [20 s, 50 s] }, slots: 2 } }
  - { role: counter, for: [buy a drink, buy a snack], add: { effects: [treats += 1] } }

  # Goods are picked from the shelves before they are paid for.
  - for: [browse]
    with: [pay, buy something]
    area: 6
    services:
      pick goods: { takes: { uniform: [1 min, 4 min] }, slots: 4, effects: ["holding = 'basket'"] }
  - for: [pay, buy something]
    with: [browse]
    add: { requires: ["holding == 'basket'"], effects: [holding = false] }

  # At home, food is fetched, cooked for everyone and carried to the table, or else to a seat.
  - at: home
    for: [fetch a snack]
    with: [cook a meal]
    services:
      fetch food to cook: { takes: 30 s, effects: ["holding = 'food'"] }
  - at: home
    for: [fetch a snack]
    with: &seating [eat at the table, sit, work]
    services:
      make a cold meal:
        { takes: { uniform: [2 min, 4 min] }, slots: 2, requires: [clock < 15:00], effects: ["holding = 'plate'"] }
  - at: home
    for: [fetch a snack]
    with: *seating
    unless: [cook a meal]
    services:
      make a cold meal: { takes: { uniform: [2 min, 4 min] }, slots: 2, effects: ["holding = 'plate'"] }
  - { at: home, for: [cook a meal], with: [fetch a snack], add: { requires: ["holding == 'food'"] } }
  - at: home
    for: [cook a meal]
    with: *seating
    set: { takes: { uniform: [10 min, 16 min] }, effects: ["holding = 'plate'", self.portions = mouths - 1] }
    add: { requires: [age != 'child', cooks or clock < 15:00 or clock > dinnerAt + 1 h] }
    services:
      take a plate:
        { takes: 30 s, slots: 2, requires: [self.portions > 0], effects: ["holding = 'plate'", self.portions -= 1] }
  - {
      at: home,
      for: [cook a meal],
      unless: *seating,
      add: { effects: [holding = false, meals += 1, mealsAtHome += 1] },
    }
  - at: home
    for: [eat at the table]
    set: &plate
      takes: { uniform: [12 min, 22 min] }
      requires: ["holding == 'plate'"]
      effects: [holding = false, hunger = 0, thirst = 0, bladder += 0.2, meals += 1, mealsAtHome += 1]
      posture: sitting
      social: true
  - { at: home, for: [sit], unless: [eat at the table], services: { eat a meal: *plate } }
  - { at: home, for: [work], unless: [eat at the table, sit], services: { eat a meal: *plate } }

  # What is bought is carried to a seat too.
  - { at: public, for: [have a meal, cook a meal, eat at the table], add: { effects: [meals += 1] } }
  - at: public
    for: [sit]
    with: [order a meal]
    unless: [eat at the table]
    services:
      eat a meal:
        takes: { uniform: [12 min, 22 min] }
        requires: ["holding == 'meal'"]
        effects: [holding = false, hunger = 0, meals += 1]
        posture: sitting
        social: true
  - at: public
    for: [order a meal]
    unless: [eat at the table, sit]
    set: { effects: [cash -= self.mealPrice, hunger = 0, meals += 1, served += 1] }
  - at: public
    for: &drinks [buy a drink, make a drink]
    with: [sit]
    set: { gives: { sit down with it: { want: sips += 1, urgency: 0.95 } } }
    add: { effects: ["holding = 'cup'"] }
  - at: public
    for: [sit]
    with: *drinks
    services:
      sit with a drink:
        takes: { uniform: [4 min, 12 min] }
        requires: ["holding == 'cup'"]
        effects: [holding = false, tiredness = 0, sips += 1]
        posture: sitting
        social: true

  - for: [use the toilet]
    with: [wash]
    set: { gives: { wash hands: { want: washed, urgency: 1.5 } } }
    add: { effects: [washed = false] }
  - { for: [bathe], add: { effects: [bathed = true] } }

  # Free time passes in spells, between which people see to what is more urgent.
  - at: home
    for: [read, watch, play, practise, exercise, work, craft]
    set: { takes: &spell { uniform: [4 min, 9 min] } }
    add: { effects: [pastimes += 1] }
  - { at: home, for: [sit], set: { takes: *spell, social: true }, add: { effects: [rests += 1] } }
  - { at: home, for: [lie down], set: { takes: { uniform: [6 min, 11 min] } }, add: { effects: [rests += 1] } }
  - at: public
    for: [read, watch, play, practise, exercise, admire, pray, sit]
    needsResidents: true
    set: { takes: *spell }
    add: { effects: [outings += 1] }

# The things that call for someone, by their services.
roles:
  bed: [sleep]
  kitchen: [cook a meal, fetch a snack]
  desk: [work, craft]
  seat: [sit]
  board: [present]
  class: [attend the lesson]
  counter: *sales
# A thing whose name or kind matches this needs nobody behind it.
machines: 'machine|automat|dispenser|vend|distributeur|terminal|self.?(service|check)|\btvm\b|\batm\b'

# The first row that has one of a counter's services, and that matches its name if it is `named`, says when it is open.
hours:
  - { for: [buy a ticket], opens: 6 h, closes: 22 h }
  - { for: [have a drink, have a meal], opens: 11 h, closes: 23 h }
  - { for: [buy a drink], named: '\b(pub|tavern|inn|(?<!(snack|coffee|juice) )bar)\b', opens: 12 h, closes: 21.5 h }
  - { for: [buy a drink, buy a snack, order a meal], opens: 7.5 h, closes: 19 h }
  - { for: [ask for help], opens: 8 h, closes: 17.5 h }
  - { for: *sales, opens: 9 h, closes: 19 h }

# For each hour from midnight, the percentage of a shop's customers who are in it, and the minutes that one stays.
trade:
  present: [0, 0, 0, 0, 0, 0, 0, 20, 40, 40, 40, 60, 60, 60, 40, 40, 60, 100, 60, 40, 0, 0, 0, 0]
  stay: 15

# Whoever has a job has it as their attribute `job`, with its `attributes` and its `ambitions`. Those who do not live
# in the place make up its `crowd`.
jobs:
  counter:
    crowd: staff
    attributes: { eatsOut: false }
    ambitions:
      mind the counter: { want: watches += 1, urgency: 0.7, every: 0 }
  teacher:
    crowd: teachers
    attributes: { startsAt: 8 h, endsAt: 15 h, lunchAt: 11.8 h, eatsOut: false }
    ambitions:
      teach:
        {
          want: classes += 1,
          urgency: 0.9,
          when: &lesson [clock % 1 h < 45 min, clock < 12:00 or clock >= 13:00],
          every: 0,
        }
  desk:
    crowd: workers
    ambitions:
      work: { want: tasks += 1, urgency: 0.5, every: 0 }
      meet: { want: meetings += 1, urgency: 0.9, when: [clock > meetsAt - 5 min, clock < meetsAt + 20 min], every: 1 h }
  pupil:
    crowd: pupils
    attributes: { startsAt: 8 h, endsAt: 15 h, lunchAt: 11.8 h, eatsOut: false, age: child }
    ambitions:
      learn: { want: lessons += 1, urgency: 0.9, when: *lesson, every: 0 }
  away:
    ambitions:
      go out: { want: gone, urgency: 0.85 }

# An area or an object becomes a stop by the first row that its name or kind matches, if it is `longerThan` so many metres.
# So many `passengers` get off each vehicle, and as many come `ahead` of it to get on.
stops:
  - named: '^(platform|track|voie|quai|gleis|bahnsteig|and[eé]n|v[ií]a|binario|spoor|perron)s?( ?\d.*| [a-z])?$|^(train|railway|station|subway|metro) platform'
    longerThan: 30
    every: 15 min
    dwell: 2 min
    capacity: 600
    passengers: 50
    ahead: [5 min, 18 min]
    needsTicket: true
  - named: '^(boarding|departure) gate\b|^gate [a-z]\d+$|^flugsteig|^porte d.embarquement|^puerta de embarque'
    every: 90 min
    dwell: 25 min
    capacity: 180
    passengers: 120
    ahead: [35 min, 90 min]
  - named: '\b(bus|tram|coach) (stop|shelter|stand|bay)\b|haltestelle|arr[eê]t de (bus|tram)|^parada\b|^platform$'
    every: 10 min
    dwell: 30 s
    capacity: 60
    passengers: 6
    ahead: [1 min, 8 min]

# Where there are several stops, some of those who get off go on from another.
changing:
  share: 15%
  ambitions:
    change: { want: boarded, urgency: 1 }

# Given to the members of a household.
members:
  child: { age: child, bedAt: 20.5 h, startsAt: 7.8 h, endsAt: 15.5 h }
  # One of the two adults of a family is out for the morning only.
  homemaker: { startsAt: 9.5 h, endsAt: 12 h }

profiles:
  everyone:
    traits:
      gender: { female: 50%, male: 50% }
      speed: { normal: [1.3, 0.15], min: 0.8, max: 1.8 }
      patience: { lognormal: [8 min, 3 min] }
      cash: 40
      thirst: { uniform: [0, 0.5] }
      bladder: { uniform: [0, 0.5] }
      loneliness: { uniform: [0, 0.8] }
      startsAt: { normal: [8.3 h, 40 min], min: 7.2 h, max: 9.7 h }
      endsAt: { normal: [16.8 h, 50 min], min: 15 h, max: 18.5 h }
      lunchAt: { normal: [12.1 h, 30 min], min: 11 h, max: 13.3 h }
      meetsAt: { 10 h: 30%, 14 h: 30%, 15 h: 10%, 0: 30% }
    drift: { hunger: 0.12/h, thirst: 0.25/h, bladder: 0.2/h, loneliness: 0.45/h }
    services:
      chat:
        { takes: { uniform: [1 min, 4 min] }, slots: 3, within: 15 m, effects: [loneliness = 0, self.loneliness = 0] }
    ambitions:
      use a toilet:
        { want: bladder < 0.4, urgency: 0.3 + bladder, when: [bladder > 0.7, not holding or bladder > 0.95] }
      drink: { want: thirst < 0.4, urgency: 0.8 * thirst, when: thirst > 0.8 }
      have a snack: { want: hunger < 0.5, urgency: 0.78, when: hunger > 0.95 }
      have lunch: { want: meals += 1, urgency: 0.87, when: [clock >= lunchAt, clock < 14:30, hunger > 0.3], every: 6 h }
      talk: { want: loneliness < 0.3, urgency: 0.68, when: loneliness > 0.7 }

  commuters:
    traits:
      early: { uniform: [3 min, 20 min] }
      eatsOut: { true: 70%, false: 30% }
      lunchBreak: { uniform: [45 min, 80 min] }
    ambitions:
      go home: { want: gone, urgency: 1, when: clock >= endsAt or clock < startsAt - early }
      go out for lunch:
        { want: gone, urgency: 0.9, when: [eatsOut, clock >= lunchAt, clock < lunchAt + lunchBreak - 15 min] }
    returns:
      when: [clock >= startsAt - early, clock < endsAt, not eatsOut or clock < lunchAt or clock >= lunchAt + lunchBreak]
      effects: [hunger = 0, thirst = 0.2, bladder = 0.3, loneliness = 0.4, cash = 40, holding = false]

  residents:
    traits:
      wakeAt: { normal: [6.5 h, 25 min], min: 5.5 h, max: 7.3 h }
      bedAt: { normal: [22.6 h, 35 min], min: 21.5 h, max: 23.8 h }
      dressed: true
      bathed: true
      hunger: 0.3
    ambitions:
      sleep: { want: nights += 1, urgency: 2, when: clock >= bedAt or clock < wakeAt, every: 0 }
      wash: { want: bathed, urgency: 0.93 }
      get dressed: { want: dressed, urgency: 0.92 }
      have breakfast: { want: mealsAtHome += 1, urgency: 0.9, when: [clock < 09:30, hunger > 0.4], every: 6 h }
      have dinner:
        { want: mealsAtHome += 1, urgency: 0.9, when: [clock >= dinnerAt, clock < 21:00, hunger > 0.2], every: 6 h }
      do the chores: { want: chores < 0.1, urgency: 0.35, when: [chores > 0.9, age != 'child', clock > 09:00] }
      go shopping: { want: purchases += 1, urgency: 0.4, when: [age != 'child', clock > startsAt + 1 h], every: 6 h }
      have a treat: { want: treats += 1, urgency: 0.32, when: clock > lunchAt - 2 h, every: 4 h }
      go for a walk: { want: outings += 3, urgency: 0.3, when: [clock > 08:00, clock < 20:30], every: 2 h }
      pass the time: { want: pastimes += 5, urgency: 0.25, every: 40 min }
      relax: { want: rests += 1, urgency: 0.1, every: 0 }
    returns:
      when: job != 'away' or clock < startsAt or clock >= endsAt
      effects: [hunger = 0.4, thirst = 0.4, bladder = 0.6, loneliness = 0.7, holding = false]

  customers:
    extends: visitors
    traits: { cash: { uniform: [15, 80] }, thirst: { uniform: [0, 0.65] }, bladder: { uniform: [0, 0.6] } }
    drift: { thirst: 0.005/min }
    ambitions:
      go shopping: { want: purchases += 1, urgency: 0.8 }
      be served: { want: served > 0, urgency: 0.6 }
      have a meal:
        { want: meals += 1, urgency: 0.85, when: [hunger > 0.4, clock > 11:30 and clock < 14:00 or clock > 18:00] }

  passengers:
    extends: visitors
    traits: { ticket: { true: 88%, false: 12% }, cash: { uniform: [10, 40] }, distractibility: 0 }
    ambitions:
      go home: false
      get a ticket: { want: ticket, urgency: 2.5 }
      catch it: { want: boarded, urgency: 'if(time > departs - 9 min, 2, 0.3)' }

  arrivals:
    extends: visitors
    traits: { ticket: true, hunger: { uniform: [0, 0.65] }, thirst: { uniform: [0, 0.65] }, tiredness: 0, boredom: 0 }
    ambitions:
      go home: { want: gone, urgency: 0.3 + stay / 20 min }
