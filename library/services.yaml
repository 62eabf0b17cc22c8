# The standard service modules, in the world format. To change one, copy it under `modules` in your world: yours wins.
# attachments.yaml says which things get which. A language model chose the times, slots and prices.
format: 1
modules:
  sitting:
    actions: [sit]
    properties: [seat]
    services:
      sit: { takes: { uniform: [1 min, 4 min] }, posture: sitting, effects: [tiredness = 0] }
  sitting together:
    actions: [sit]
    modules: [sitting]
    services:
      sit: { slots: 3 }
  sitting in rows:
    actions: [sit]
    modules: [sitting]
    services:
      sit: { slots: 12 }
  lying:
    actions: [lie]
    services:
      lie down: { takes: { uniform: [5 min, 15 min] }, posture: lying, effects: [tiredness = 0] }
      # It has no effects, so that someone who is only tired does not stay for the night.
      sleep: { takes: { uniform: [7 h, 9 h] }, posture: lying }
  lying together:
    actions: [lie]
    modules: [lying]
    services:
      lie down: { slots: 2 }
      sleep: { slots: 2 }

  eating:
    actions: [eat]
    services:
      eat: { takes: 1 min, effects: [hunger -= 0.6] }
  buying a snack:
    actions: [buy, eat]
    attributes: { snackPrice: 3 }
    services:
      buy a snack:
        takes: { uniform: [20 s, 40 s] }
        slots: 2
        requires: [cash >= self.snackPrice]
        effects: [cash -= self.snackPrice, hunger -= 0.7]
  dining:
    actions: [buy, eat]
    attributes: { mealPrice: 12 }
    services:
      have a meal:
        takes: { uniform: [10 min, 25 min] }
        slots: 20
        posture: sitting
        requires: [cash >= self.mealPrice]
        effects: [cash -= self.mealPrice, hunger = 0, tiredness -= 0.4, bladder += 0.1]
  eating at a table:
    actions: [eat]
    properties: [table]
    # The label then exists even where nothing sells a meal, so `check` does not take it for a misspelling.
    attributes: { laidFor: meal }
    services:
      eat at the table:
        takes: { uniform: [10 min, 20 min] }
        slots: 4
        posture: sitting
        social: true
        requires: ["holding == 'meal'"]
        effects: [holding = false, hunger = 0]
  ordering at a counter:
    actions: [buy, eat, drink]
    modules: [buying a drink, buying a snack]
    attributes: { mealPrice: 9 }
    services:
      order a meal:
        takes: { uniform: [40 s, 90 s] }
        requires: [cash >= self.mealPrice]
        effects: [cash -= self.mealPrice, "holding = 'meal'"]
  cooking:
    actions: [cook]
    services:
      cook a meal: { takes: { uniform: [4 min, 10 min] }, effects: [hunger = 0] }
  taking from the larder:
    actions: [fetch]
    services:
      fetch a snack: { takes: 30 s, effects: [hunger -= 0.6] }
      fetch a drink: { takes: 20 s, effects: [thirst = 0, bladder += 0.2] }

  drinking:
    actions: [drink]
    services:
      drink: { takes: 20 s, effects: [thirst = 0, bladder += 0.2] }
  drinking water:
    actions: [drink]
    services:
      drink water: { takes: { uniform: [8 s, 20 s] }, effects: [thirst = 0, bladder += 0.15] }
  drawing water:
    actions: [pour]
    services:
      pour some water: { takes: 25 s, effects: [thirst = 0, bladder += 0.15] }
  making a drink:
    actions: [brew]
    services:
      make a drink: { takes: { uniform: [40 s, 90 s] }, effects: [thirst = 0, tiredness -= 0.1, bladder += 0.2] }
  buying a drink:
    actions: [buy, drink]
    attributes: { drinkPrice: 3 }
    services:
      buy a drink:
        takes: { uniform: [25 s, 50 s] }
        slots: 2
        requires: [cash >= self.drinkPrice]
        effects: [cash -= self.drinkPrice, thirst = 0, bladder += 0.2]
  drinking at a bar:
    actions: [buy, drink]
    attributes: { drinkPrice: 5 }
    services:
      have a drink:
        takes: { uniform: [3 min, 10 min] }
        slots: 12
        requires: [cash >= self.drinkPrice, age != 'child']
        effects: [cash -= self.drinkPrice, thirst = 0, boredom -= 0.5, bladder += 0.3]
  vending:
    actions: [buy, drink, eat]
    modules: [buying a drink, buying a snack]
    attributes: { drinkPrice: 2, snackPrice: 2 }
    services:
      buy a drink: { takes: 20 s, slots: 1 }
      buy a snack: { takes: 20 s, slots: 1 }

  toilet:
    actions: [urinate]
    services:
      use the toilet: { takes: { uniform: [40 s, 2 min] }, effects: [bladder = 0] }
  toilets:
    actions: [urinate]
    modules: [toilet]
    services:
      use the toilet: { slots: 4 }
  washing:
    actions: [wash]
    services:
      wash: { takes: 20 s, effects: [washed = true] }
  bathing:
    actions: [bathe]
    services:
      bathe: { takes: { uniform: [4 min, 10 min] }, effects: [washed = true, tiredness -= 0.2] }
  dressing:
    actions: [dress]
    services:
      get dressed: { takes: { uniform: [2 min, 5 min] }, effects: [dressed = true] }
  doing chores:
    actions: [clean]
    services:
      do the chores: { takes: { uniform: [5 min, 15 min] }, effects: [chores = 0, tiredness += 0.1] }
  rummaging:
    actions: [search]
    services:
      look for something: { takes: { uniform: [20 s, 90 s] }, effects: [boredom -= 0.1, chores -= 0.2] }
  warming oneself:
    actions: [warm]
    services:
      warm up: { takes: { uniform: [1 min, 4 min] }, slots: 4, effects: [tiredness -= 0.2, boredom -= 0.2] }

  drawing cash:
    actions: [withdraw]
    services:
      withdraw cash: { takes: { uniform: [20 s, 45 s] }, effects: [cash += 40] }
  shopping:
    actions: [shop]
    attributes: { price: 10 }
    services:
      browse: { takes: { uniform: [40 s, 2 min] }, slots: 8, effects: [boredom -= 0.6] }
      buy something:
        takes: { uniform: [1 min, 3 min] }
        slots: 4
        requires: [cash >= self.price]
        effects: [cash -= self.price, purchases += 1, boredom -= 0.5]
  browsing:
    actions: [shop]
    services:
      browse: { takes: { uniform: [40 s, 2 min] }, slots: 2, effects: [boredom -= 0.6] }
  asking at a desk:
    actions: [ask]
    services:
      ask for help: { takes: { uniform: [30 s, 2 min] }, requires: [not informed], effects: [informed = true] }
  paying:
    actions: [pay]
    attributes: { price: 10 }
    services:
      pay: { takes: 30 s, requires: [cash >= self.price], effects: [cash -= self.price, purchases += 1] }
  buying a ticket:
    actions: [buy]
    attributes: { fare: 3 }
    services:
      buy a ticket:
        takes: { uniform: [20 s, 50 s] }
        requires: [cash >= self.fare]
        effects: [cash -= self.fare, ticket = true]

  playing:
    actions: [play]
    services:
      play: { takes: { uniform: [40 s, 2 min] }, slots: 2, effects: [boredom = 0] }
  playing as a child:
    actions: [play]
    modules: [playing]
    services:
      play: { slots: 4, requires: [age == 'child'] }
  practising:
    actions: [practice]
    services:
      practise: { takes: { uniform: [5 min, 20 min] }, effects: [boredom = 0] }
  exercising:
    actions: [exercise]
    services:
      exercise: { takes: { uniform: [5 min, 20 min] }, effects: [boredom = 0, tiredness += 0.2, thirst += 0.3] }
  praying:
    actions: [pray]
    services:
      pray: { takes: { uniform: [2 min, 6 min] }, slots: 4, effects: [boredom -= 0.4] }
  riding for fun:
    actions: [ride]
    attributes: { fare: 2 }
    services:
      ride: { takes: 2 min, slots: 12, requires: [cash >= self.fare], effects: [cash -= self.fare, boredom = 0] }
  reading:
    actions: [read]
    services:
      read: { takes: { uniform: [2 min, 6 min] }, effects: [boredom -= 0.7] }
  reading together:
    actions: [read]
    modules: [reading]
    services:
      read: { slots: 6 }
  reading a notice:
    actions: [read]
    services:
      read the notice: { takes: 15 s, slots: 4, requires: [not informed], effects: [informed = true, boredom -= 0.1] }
  watching:
    actions: [watch]
    services:
      watch: { takes: { uniform: [1 min, 4 min] }, slots: 6, effects: [boredom -= 0.7] }
  admiring:
    actions: [admire]
    services:
      admire: { takes: { uniform: [40 s, 2 min] }, slots: 6, effects: [boredom -= 0.5] }
  seeing a show:
    actions: [visit]
    attributes: { fare: 8 }
    services:
      see the show:
        takes: { uniform: [15 min, 30 min] }
        slots: 60
        requires: [cash >= self.fare]
        effects: [cash -= self.fare, boredom = 0]

  working:
    actions: [work]
    properties: [table]
    services:
      work:
        {
          takes: { uniform: [5 min, 20 min] },
          posture: sitting,
          effects: [worked = true, tiredness += 0.1, boredom += 0.1],
        }
  crafting:
    actions: [work]
    services:
      craft: { takes: { uniform: [5 min, 20 min] }, effects: [worked = true, tiredness += 0.1, boredom -= 0.2] }
  presenting:
    actions: [teach]
    services:
      present: { takes: { uniform: [5 min, 20 min] }, effects: [taught = true, tiredness += 0.1] }
  waiting:
    actions: [wait]
    services:
      wait: { takes: { uniform: [1 min, 5 min] }, slots: 20, effects: [waited = true] }
  leaving:
    actions: [leave]
    solid: false
    attributes: { open: true, locked: false }
    services:
      leave:
        { takes: 0, slots: unlimited, where: inside, requires: [self.open, not self.locked], effects: [gone = true] }

  preparing food:
    actions: [prepare]
    services:
      make a snack: { takes: { uniform: [1 min, 3 min] }, effects: [hunger -= 0.4] }
  meeting:
    actions: [meet]
    services:
      meet: { takes: { uniform: [10 min, 30 min] }, slots: 8, effects: [boredom -= 0.3] }
  printing:
    actions: [print]
    services:
      print: { takes: { uniform: [20 s, 2 min] }, effects: [boredom -= 0.1] }
  listening:
    actions: [listen]
    services:
      listen: { takes: { uniform: [2 min, 6 min] }, slots: 3, effects: [boredom -= 0.5] }
