# Which things get each module of services.yaml. A language model wrote these rules.
#
#   classes, except, glosses, unless   As in actions.yaml. Such a thing also gains the module's actions,
#                                      and loses the module if an author takes one of them away.
#   action   It serves whatever has this action and no other module for it, but for `except`.
#   sells    It serves an outlet named for goods of these classes, such as a noodle stall.
#   names    It serves a name that WordNet lacks, if its plain words match this regular expression.
#   cases    It serves a thing in place of its usual modules, where its sense alone does not tell. A case has:
#              kind             A word to put before its kind's name.
#              is, within       The very senses that it is for, and classes with all below them.
#              in               A regular expression for the other words of the thing's name, or else its room's.
#              wider, smaller   Failing those, its least width in metres, or its greatest area in square metres.
#              near, reach      Failing those, classes of a neighbour in its room, within `reach` metres (1 unless said),
#              apart            if nothing of these classes is beside it. The nearest neighbour decides.
format: 1

# The words and the things that tell what a place is for, named here for the cases below.
# prettier-ignore
places:
  - &shop '(book ?)?shop|store(?! ?room)|grocer(y|ie)?|pharmacy|chemist|(super|mini)?market|retail|boutique|sale|product|aisle|merchant|vendor|trader|butcher'
  - &eatery 'cafe|cafeteria|coffee( shop)?|tea shop|bar|pub|tavern|inn|bakery|canteen|diner|deli|restaurant|serving|lunch|fast food|food court|bistro'
  - &kitchen 'kitchen|kitchenette|pantry|break room|home|house'
  - &washroom 'bath|bathroom|toilet|restroom|washroom|laundry|utility'
  - &classroom 'class|classroom|school|library|study|reading|teacher|student|pupil|lab|laboratory|computer|work'
  - &tills [cash_register.n.01, checkout.n.03, shopping_cart.n.01, mannequin.n.02]
  - &counters [counter.n.01, countertop.n.01]
  - &shelves [shelf.n.01, rack.n.01, cabinet.n.01, etagere.n.01, stand.n.04, case.n.20]
  - &tables [table.n.02, table.n.03]
  - &pictures [picture.n.01, graphic_art.n.01, photograph.n.01]

# prettier-ignore
outlets: [stand, stall, kiosk, booth, counter, bar, shop, store, machine, dispenser, vendor, seller, cart, truck, van,
  wagon, trailer, hut, shack, station, point, place, corner, outlet, office, desk, window, house, parlor, parlour,
  joint, terminal, automat, hall]

# A thing `within` these classes offers nothing if its name's plain words match `names`. Words for an outlet and
# its goods are left out first, so a coffee booth sells. An entry without `names` is a case that gives no module.
# prettier-ignore
idle:
  - within: [furniture.n.01, fixture.n.01, appliance.n.02, machine.n.01, toilet.n.01, kitchen.n.01, drinking_fountain.n.01]
    names: '\b(pet|(?<!hot )dog|cat|bird|toy|doll|dollhouse|miniature|broken|destroyed|wrecked|out of (order|service))\b'
  - { is: *tables, names: '\b(side|end|bedside|bed|night|coffee|console|accent|lamp|low)\b(?! shop)' }
  - { within: [cabinet.n.01, shelf.n.01], names: '\b(server|electrical|fuse|fire)\b' }
  - { is: *tables, smaller: 0.3, near: [sofa.n.01, bed.n.01], apart: [chair.n.01, stool.n.01, bench.n.01] }
  # Art is there to be admired in a gallery or a square. In a furnished room it is decoration.
  - is: [art.n.01, poster.n.01, sculpture.n.01, statue.n.01, bust.n.03]
    within: *pictures
    in: 'wall|bed ?room|living|kitchen|bath(room)?|toilet|dining|office|meeting|class(room)?|corridor|hallway|deco\w*|desk|small|mini'
    smaller: 0.1
    near: [bed.n.01, sofa.n.01, desk.n.01, dining_table.n.01, coffee_table.n.01, wardrobe.n.01, cabinet.n.01, bookcase.n.01, stove.n.01]
    reach: 15
  # WordNet has one sense for the kiosk that sells and for any other small enclosure.
  - { within: [booth.n.02], names: '\b(booth|cubicle)\b|\b(check \w+|service|touch\w*|interactive|digital|photo|security|payment) kiosk' }

# prettier-ignore
modules:
  sitting:
    action: sit
    except: [toilet.n.02, toilet_seat.n.01, bed.n.01, mattress.n.01, hammock.n.02, rug.n.01, plaything.n.01,
      saddle.n.01, bicycle_seat.n.01, car_seat.n.01, instrument_of_execution.n.01, conveyance.n.03]
  sitting together:
    { classes: [bench.n.01, sofa.n.01, booth.n.01, living_room.n.01, gazebo.n.01, sectional.n.01],
      names: 'picnic (table|area)$|(dining|diner|restaurant|seating) booth$' }
  sitting in rows:
    { classes: [seating.n.01, tiered_seat.n.01, lounge.n.02, lawn.n.01], names: '(seating|sitting|rest|waiting) (area|zone)$' }
  lying:
    action: lie
    classes: [bedroom.n.01, tent.n.01, bedroll.n.01]
    except: [circus_tent.n.01, pavilion.n.01, mat.n.03, bench.n.01, sofa.n.01, bathtub.n.01, rug.n.01, stretcher.n.03, baby_bed.n.01]
  lying together:
    classes: [double_bed.n.01, marriage_bed.n.01, four-poster.n.01, bunk_bed.n.01]
    cases: [{ kind: double, is: [bed.n.01, bedstead.n.01], in: 'double|queen|king|master|bunk', wider: 1.3 }]

  eating: { action: eat, except: [ingredient.n.03, condiment.n.01, grain.n.02, concoction.n.01] }
  buying a snack:
    classes: [cafe.n.01, teashop.n.01, bakery.n.01, snack_bar.n.01, delicatessen.n.02, confectionery.n.02,
      pizzeria.n.01, grocery_store.n.01, convenience_store.n.01, canteen.n.02, cafeteria.n.01, canteen.n.03,
      canteen.n.05, food_court.n.01, coffee_stall.n.01, chuck_wagon.n.01, buffet.n.02, salad_bar.n.01, booth.n.02,
      marketplace.n.02]
    except: [feed.n.01, vitamin.n.01, bar.n.02, telephone_booth.n.01, voting_booth.n.01, polling_booth.n.01, confessional.n.01, prompt_box.n.01,
      shower_stall.n.01, tollbooth.n.01, newsstand.n.01, slave_market.n.01, stall.n.03]
    glosses:
      - within: &sellers [mercantile_establishment.n.01, counter.n.01, booth.n.02, stall.n.03]
        says: '\b(foods?|foodstuffs|snacks|sandwiches|groceries|refreshments|fruits?|bread|cakes|ice cream|oysters)\b'
    sells: [food.n.02, nutriment.n.01, foodstuff.n.02, food.n.01, fruit.n.01]
    names: &refreshments '(refreshment|concession)s?( (stand|stall|kiosk|counter|booth))?$|^fast food$|^take ?(away|out)$'
  dining:
    classes: [restaurant.n.01, pizzeria.n.01, food_court.n.01, dining-hall.n.01, mess.n.05, dining_car.n.01,
      public_house.n.01]
    except: [cafe.n.01, teashop.n.01, dining_room.n.01]
    names: 'food hall$'
    cases: [{ kind: restaurant, is: [dining_room.n.01], in: 'restaurant|hotel|inn|tavern' }]
    glosses:
      - within: [building.n.01, room.n.01, counter.n.01]
        says: 'meals (are|can be) (served|bought|purchased)|serv(es|ing) (\w+ )?meals'
  eating at a table:
    classes: [table.n.02, table.n.03, dining_room.n.01, dinette.n.01]
    except: [altar.n.01, coffee_table.n.01, conference_table.n.01, console_table.n.01, counter.n.01, desk.n.01,
      dressing_table.n.01, gaming_table.n.01, card_table.n.01, card_table.n.02, gueridon.n.01, operating_table.n.01,
      pier_table.n.01, platen.n.01, pool_table.n.01, stand.n.04, table-tennis_table.n.01, worktable.n.01,
      dining-hall.n.01, mess.n.05]
    cases:
      - { kind: dining, is: *tables, in: *eatery }
      - { kind: dining, is: *tables, in: 'kitchen|dining|common room|picnic|patio|garden' }
      - { kind: dining, is: [bar.n.02], in: 'kitchen|breakfast|home|house|living', near: [stove.n.01, bed.n.01], reach: 2 }
  ordering at a counter:
    classes: [bar.n.02]
    except: [snack_bar.n.01, soda_fountain.n.01, salad_bar.n.01]
    cases: [{ kind: cafe, is: *counters, in: *eatery, near: [espresso_maker.n.01, bar.n.02], reach: 2 }]
  preparing food:
    classes: [countertop.n.01, blender.n.01, food_processor.n.01]
    cases:
      - { kind: kitchen, is: *counters, in: *kitchen, reach: 30,
          near: [stove.n.01, oven.n.01, microwave.n.02, sink.n.01, bed.n.01, sofa.n.01] }
  cooking:
    classes: [stove.n.01, oven.n.01, microwave.n.02, toaster.n.02, toaster_oven.n.01, barbecue.n.03, grill.n.02,
      hot_plate.n.01, cooker.n.01, kitchen.n.01, caldron.n.01, rotisserie.n.01, cookfire.n.01]
    names: 'cooking (area|place|station|spot|surface|pit|fire|spit)$|\bfryer$|spit roast\w*$'
  taking from the larder:
    { classes: [refrigerator.n.01, pantry.n.01, minibar.n.01, kitchen.n.01], except: [ice_machine.n.01] }

  drinking: { action: drink, except: [container.n.01, artifact.n.01, water.n.01, water.n.06] }
  drinking water:
    classes: [drinking_fountain.n.01, water_cooler.n.01]
    glosses: [{ within: [artifact.n.01], says: '(provid|dispens|suppl)\w+ (\w+ ){0,3}drinking water' }]
    sells: [water.n.01, water.n.06]
    names: '(water|drinking) (pump|tap|well|bubbler)$|(hydration|refill|bottle fill\w*) (station|point)$|bottle filler$'
  drawing water:
    classes: [water_faucet.n.01, faucet.n.01, kitchen_sink.n.01, well.n.01]
    except: [oil_well.n.01, gas_well.n.01, sump.n.02]
    cases: [&kitchen-sink { kind: kitchen, is: [sink.n.01], in: 'kitchen|kitchenette' }]
  making a drink:
    classes: [coffee_maker.n.01, coffeepot.n.01, kettle.n.01, teapot.n.01, samovar.n.01, coffee_urn.n.01, tea_urn.n.01]
  buying a drink:
    classes: [restaurant.n.01, snack_bar.n.01, soda_fountain.n.01, soda_fountain.n.02, coffee_stall.n.01,
      food_court.n.01, pizzeria.n.01, grocery_store.n.01, convenience_store.n.01, canteen.n.02, package_store.n.01,
      dining_car.n.01, booth.n.02]
    except: [telephone_booth.n.01, voting_booth.n.01, polling_booth.n.01, confessional.n.01, prompt_box.n.01,
      shower_stall.n.01, tollbooth.n.01, stall.n.03, brewpub.n.01, bar.n.02]
    glosses: [{ within: *sellers, says: '\b(drinks?|beverages|coffee|tea|refreshments)\b' }]
    sells: [beverage.n.01, drink.n.01, juice.n.01]
    names: *refreshments
  drinking at a bar:
    classes: [barroom.n.01, tavern.n.01, brewpub.n.01, cabaret.n.01, wine_bar.n.01, beer_hall.n.01,
      cocktail_lounge.n.01]
    glosses:
      - within: [building.n.01, room.n.01, place_of_business.n.01]
        says: '(alcoholic drinks|beer|liquor|cocktails) (\w+ ){0,4}(served|sold)|serv(es|ing) (\w+ )?(alcohol|beer|liquor)'
    sells: [alcohol.n.01]
    names: '\binn$'
  vending: { classes: [vending_machine.n.01] }

  toilet:
    classes: [toilet.n.02, urinal.n.01, bathroom.n.01, outhouse.n.01, chamberpot.n.01, toilet_bowl.n.01]
    names: '(toilet|wc|restroom|bathroom) (stall|cubicle|pan|booth)$|porta ?(potty|loo|john)$'
  toilets:
    classes: [toilet.n.01, latrine.n.01]
    except: [outhouse.n.01]
    names: '^(gents|ladies)$|(gents|womens?) room$|^toilettes?$|(toilet|wc|restroom) (block|area|facility)$'
  washing:
    classes: [sink.n.01, washbasin.n.02, washstand.n.01, bathroom.n.01, toilet.n.01, faucet.n.01]
    names: '(hand ?wash\w*|wash) (station|point)$|^basin$'
    cases: [*kitchen-sink]
  bathing:
    classes: [shower.n.01, shower_stall.n.01, shower_room.n.01, bathtub.n.01, bath.n.01, bathhouse.n.01, bathhouse.n.02]
  dressing:
    classes: [wardrobe.n.01, chest_of_drawers.n.01, dressing_table.n.01, dressing_room.n.01, locker_room.n.01]
    cases: [{ kind: clothes, is: [cupboard.n.01, cabinet.n.01, cabinet.n.03, rack.n.01, dress_rack.n.01], in: 'bed ?room|clothes|changing|dressing' }]
  doing chores:
    classes: [washer.n.03, dishwasher.n.01, clothes_dryer.n.01, ironing_board.n.01, vacuum.n.04, clothesline.n.01,
      clotheshorse.n.01, washtub.n.01, laundry.n.01]
  rummaging:
    classes: [shelf.n.01, cupboard.n.01, cabinet.n.01, cabinet.n.03, chest.n.02, drawer.n.01, buffet.n.01, file.n.03,
      wall_unit.n.01, etagere.n.01, trunk.n.02]
    except: [bookshelf.n.01, hob.n.04, mantel.n.01, overmantel.n.01]
    cases:
      - { kind: storage, is: [wardrobe.n.01, chest_of_drawers.n.01], in: 'kitchen|office|storage|utility|broom|supply|tool|linen' }
      - { kind: storage, is: *counters, in: *washroom, near: [toilet.n.02, bathtub.n.01, shower.n.01], reach: 2 }
      - { kind: storage, is: [shelf.n.01, cabinet.n.01], in: 'kitchen|bath(room)?|storage|store ?room|stock ?room|tool|work' }
  warming oneself: { classes: [fireplace.n.01, campfire.n.01, bonfire.n.01, brazier.n.01] }

  drawing cash:
    classes: [cash_machine.n.01, bank.n.09, depository_financial_institution.n.01]
    sells: [cash.n.01, money.n.01, cash_machine.n.01, depository_financial_institution.n.01]
    names: '^(cashpoint|abm)$|savings? bank$|atm lobby$|bank branch$|teller (machine|window|counter)$'
  shopping:
    classes: [mercantile_establishment.n.01, stall.n.03, newsagent.n.01, merchant.n.01]
    except: [bakery.n.01, pizzeria.n.01, coffee_stall.n.01, slave_market.n.01, repair_shop.n.01]
    glosses:
      - within: [structure.n.01, workplace.n.01]
        says: '(is|are) (\w+ (and|or) )?sold\b(?<!tickets .*)(?<!drinks .*)(?<!food.*)(?<!goods \(.*)'
    sells: [memento.n.01, keepsake.n.01, gift.n.01, flower.n.01, print_media.n.01, publication.n.01]
  browsing:
    classes: [dress_rack.n.01]
    names: '\bdisplay (stand|table|rack|shelf|unit|counter)$|(food|cake|pastry|market|fruit|bread|produce|jewel\w+|necklace|shoe|clothes|product|shop|store) (display|section)$|^display (fruit|bread)$'
    cases:
      - { kind: display, is: *shelves, in: *shop, near: *tills, reach: 10 }
      - { kind: display, is: [table.n.02, bookshelf.n.01, bookcase.n.01, magazine_rack.n.01], within: [refrigerator.n.01], in: *shop }
      - { kind: display, within: [food.n.02, foodstuff.n.02, nutriment.n.01, beverage.n.01], in: *shop }
  asking at a desk:
    classes: [reception_desk.n.01]
    cases: [{ kind: reception, is: [counter.n.01, desk.n.01], in: 'reception|receptionist|lobby|foyer|info|information|help|check in' }]
  paying:
    classes: [checkout.n.03, cash_register.n.01, cashbox.n.01, counter.n.01]
    except: [bar.n.02, reception_desk.n.01]
    cases:
      - { kind: shop, is: *counters, in: *shop, near: *tills, reach: 10 }
    names: 'cash (desk|counter)$|cashier( desk| counter)?$'
  buying a ticket:
    classes: [box_office.n.02, ticket_window.n.01]
    glosses: [{ within: [artifact.n.01], says: 'tickets (\w+ ){0,3}(sold|bought)' }]
    sells: [ticket.n.01]
    names: '^tvm$|^tickets$|ticket(ing)? sales?$|(fare|card|top up|ticketing|pay and display) (vending )?(machine|kiosk|terminal)$|pay station$|booking (office|hall|counter)$'

  playing:
    action: play
    classes: [recreation_room.n.01, casino.n.01, bowling_alley.n.01, billiard_room.n.01, poolroom.n.01, trampoline.n.01,
      gaming_table.n.01, basket.n.03]
    except: [sports_equipment.n.01, sports_implement.n.01, man.n.10, memory_device.n.01, sound_recording.n.01,
      goal.n.03, net.n.05, musical_instrument.n.01, balloon.n.02, horseshoe.n.01, record_player.n.01, jukebox.n.01,
      cd_player.n.01, tape_player.n.01]
    names: '^(\w+ )?arcade$|\barcade (?!sign|wall|floor|door|carpet|light|token)\w+|(game|gaming|claw|slot|dance) (machine|console|table)$|(chess|hockey) table$|pinball$|\b(xbox|play ?station|nintendo)\b'
  playing as a child:
    classes: [plaything.n.01, climbing_frame.n.01, playground.n.02, swing.n.02, slide.n.04, sandbox.n.02]
    except: [balloon.n.02]
    names: '\btoy (?!box|chest|shelf|shop|store)\w+$|\bplayground (?!table|bench|fence|sign|gate|slide|swing)\w+$|play (area|zone|structure|set)$|(swing set|ball pit|monkey bars?|bouncy castle)$'
  practising: { classes: [easel.n.01, musical_instrument.n.01, microphone.n.01, target.n.04], except: [music_box.n.01] }
  exercising:
    classes: [weight.n.02, exercise_device.n.01, gymnastic_apparatus.n.01, punching_bag.n.02, gymnasium.n.02, mat.n.03,
      swimming_pool.n.01]
    except: [trampoline.n.01]
    names: '(rowing|weight|exercise|gym) (machine|bench)$|bench press$'
  praying: { classes: [altar.n.01, altar.n.02, place_of_worship.n.01, prie-dieu.n.01] }
  riding for fun: { classes: [ride.n.02, carousel.n.02, amusement_park.n.01] }
  reading:
    action: read
    except: [written_communication.n.01, paper.n.01, label.n.04, calendar.n.03]
    classes: [book.n.01, publication.n.01]
  reading together:
    classes: [library.n.01, library.n.03, library.n.05, reading_room.n.01, bookcase.n.01, bookshelf.n.01,
      magazine_rack.n.01]
    cases: [{ kind: library, is: [shelf.n.01, rack.n.01], in: 'library|book|magazine' }]
  reading a notice:
    classes: [sign.n.02, signboard.n.01, map.n.01, bulletin_board.n.02, timetable.n.01, timetable.n.02,
      display_panel.n.01, menu.n.01]
    names: '(departure|arrival|info|information|notice|menu)s? (board|screen|display|panel|point|desk|kiosk|booth)$'
  watching: { action: watch, classes: [bandstand.n.01], except: [memory_device.n.01, monitor.n.04, monitor.n.05, computer_screen.n.01] }
  listening: { classes: [radio_receiver.n.01, audio_system.n.01, stereo.n.01, record_player.n.01, jukebox.n.01, cd_player.n.01] }
  admiring:
    except: [drinking_fountain.n.01, gem.n.01]
    classes: [art.n.01, picture.n.01, memorial.n.03, obelisk.n.01, fountain.n.01, fountain.n.03, display.n.02, display_window.n.01,
      case.n.20, flowerbed.n.01, garden.n.01, park.n.02, pond.n.01, waterfall.n.01, lookout.n.03, gallery.n.03]
    cases: [{ kind: exhibited, within: [art.n.01, picture.n.01], in: 'gallery|museum|exhibit\w*' }]
  seeing a show: { classes: [theater.n.01, museum.n.01, concert_hall.n.01, menagerie.n.02, planetarium.n.01] }

  working:
    classes: [desk.n.01, worktable.n.01, workstation.n.01, personal_computer.n.01, computer.n.01, typewriter.n.01]
    except: [reception_desk.n.01, workbench.n.01, server.n.03, node.n.08]
    names: '^cubicle$'
    cases:
      - { kind: study, is: *tables, in: *classroom, near: [computer.n.01, monitor.n.04], reach: 0.5 }
      - { kind: study, is: *tables, near: [blackboard.n.01], reach: 8 }
  meeting:
    classes: [conference_table.n.01]
    cases: [{ kind: meeting, is: *tables, in: 'meeting|conference|board ?room|office|war' }]
  printing: { classes: [printer.n.03, printer.n.02, duplicator.n.01], except: [typewriter.n.01] }
  crafting:
    classes: [workbench.n.01, anvil.n.01, forge.n.01, forge.n.02, loom.n.01, spinning_wheel.n.01, kiln.n.01,
      grindstone.n.01, potter's_wheel.n.01, lathe.n.01, sewing_machine.n.01]
  presenting: { classes: [blackboard.n.01, dais.n.01, lectern.n.01] }
  waiting:
    classes: [stop.n.05, lounge.n.02, anteroom.n.01, cabstand.n.01]
    names: '(bus|tram|taxi) (shelter|stop|rank)$|waiting (area|zone)$|(^|train |station |railway )platform$'
  leaving: { classes: [exit.n.01, fire_escape.n.01], names: '\bexit( (door|gate))?$' }
