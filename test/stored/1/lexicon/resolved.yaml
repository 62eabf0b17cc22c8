format: 1
world:
  walkable:
    rect:
      - 0
      - 0
      - 20
      - 8
  areas:
    Café:
      shape:
        rect:
          - 0
          - 0
          - 4
          - 4
      kind: cafe_01
  objects:
    - name: SM_Bench_02
      at:
        - 6
        - 4
      kind: bench_01
    - name: box 7
      at:
        - 9
        - 4
      kind: crate_01
    - name: Stand_02
      at:
        - 12
        - 4
      kind: sofa_01
    - name: rock
      kind: crate_01
      at:
        - 15
        - 4
    - name: jet
      kind: fountain.n.01
      modules:
        - Dry
      at:
        - 18
        - 4
  kinds:
    crate_01:
      properties:
        - rugged
        - box
        - shipping
        - crate
        - container
        - portable
        - dry
      actions:
        - open
        - close
        - carry
        - fill
        - contain
        - store
        - ship
        - hold
        - load
        - sit
      modules:
        - sitting
        - Dry
    fountain.n.01:
      properties:
        - structure
        - jet
        - water
        - fountain
      actions:
        - admire
      modules:
        - admiring
    bench_01:
      properties:
        - long
        - seat
        - bench
        - furniture
      actions: []
      modules: []
    sofa_01:
      properties:
        - seat
        - sofa
        - furniture
      actions:
        - sit
        - lie
        - sleep
      modules:
        - sitting together
    cafe_01:
      properties:
        - small
        - restaurant
        - drink
        - snack
        - sold
        - cafe
        - building
      actions:
        - enter
        - buy
        - eat
        - drink
      modules:
        - buying a snack
        - buying a drink
  modules:
    Dry:
      properties:
        - dry
      actions: []
      modules:
        - waiting
    sitting:
      actions:
        - sit
      services:
        sit:
          takes:
            uniform:
              - 1 min
              - 4 min
          effects:
            - tiredness = 0
    admiring:
      actions:
        - admire
      services:
        admire:
          takes:
            uniform:
              - 40 s
              - 2 min
          slots: 6
          effects:
            - boredom -= 0.5
    sitting together:
      actions:
        - sit
      modules:
        - sitting
      services:
        sit:
          slots: 3
    buying a snack:
      actions:
        - buy
        - eat
      attributes:
        snackPrice: 3
      services:
        buy a snack:
          takes:
            uniform:
              - 20 s
              - 40 s
          slots: 2
          requires:
            - cash >= self.snackPrice
          effects:
            - cash -= self.snackPrice
            - hunger -= 0.7
    buying a drink:
      actions:
        - buy
        - drink
      attributes:
        drinkPrice: 3
      services:
        buy a drink:
          takes:
            uniform:
              - 25 s
              - 50 s
          slots: 2
          requires:
            - cash >= self.drinkPrice
          effects:
            - cash -= self.drinkPrice
            - thirst = 0
            - bladder += 0.2
    waiting:
      actions:
        - wait
      services:
        wait:
          takes:
            uniform:
              - 1 min
              - 5 min
          slots: 20
          effects:
            - waited = true
crowds:
  - name: Laura
    control: guided
    profile: visitors
    socket:
      spawn:
        at:
          - - 10
            - 1
rules: |
  at 1 Laura goes to the cafe
synonyms:
  open:
    - open up
  close:
    - shut
  carry:
    - transport
  fill:
    - fill up
    - make full
  contain:
    - incorporate
    - comprise
  store:
    - hive away
    - lay in
    - put in
    - salt away
    - stack away
    - stash away
  hold:
    - keep
    - maintain
    - take hold
  load:
    - lade
    - laden
    - load up
  sit:
    - sit around
  admire:
    - look up to
  sleep:
    - kip
    - slumber
    - log z's
    - catch some z's
  enter:
    - come in
    - get into
    - get in
    - go into
    - go in
    - move into
    - participate
  buy:
    - purchase
    - bribe
    - corrupt
    - grease one's palms
  drink:
    - booze
    - fuddle
  wait:
    - hold off
  snack:
    - collation
  café:
    - cafe
    - coffeehouse
    - coffee shop
    - coffee bar
    - restaurant
    - eating house
    - eating place
    - eatery
    - building
    - edifice
  sm bench:
    - bench
    - furniture
    - piece of furniture
    - article of furniture
  box:
    - crate
    - container
  stand:
    - sofa
    - couch
    - lounge
    - furniture
    - piece of furniture
    - article of furniture
  rock:
    - rock candy
  jet:
    - jet plane
    - jet-propelled plane
  crate:
    - box
    - container
  fountain.n.:
    - fountain
    - structure
    - artifact
    - artefact
  sofa:
    - couch
    - lounge
  cafe:
    - coffeehouse
    - coffee shop
    - coffee bar
