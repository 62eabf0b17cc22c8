# Which things get each module of services.yaml. A language model wrote these rules.
#
#   classes, except, glosses, unless   As in actions.yaml. Such a thing also gains the module's actions,
#                                      and loses the module if an author takes one of them away.
#   action   It serves whatever has this action and no other module for it, but for `except`.
#   sells    It serves an outlet named for goods of these classes, such as a noodle stall.
#   names    It serves a name that WordNet lacks, if its plain words match this regular expression.
format: 1

# prettier-ignore
outlets: [stand, stall, kiosk, booth, counter, bar, shop, store, machine, dispenser, vendor, seller, cart, truck, van,
  wagon, trailer, hut, shack, station, point, place, corner, outlet, office, desk, window, house, parlor, parlour,
  joint, terminal, automat, hall]

# A thing `within` these classes offers nothing if its name's plain words match `names`. Words for an outlet and
# its goods are left out first, so a coffee booth sells.
# prettier-ignore
idle:
  - within: [furniture.n.01, fixture.n.01, appliance.n.02, machine.n.01, toilet.n.01, kitchen.n.01, drinking_fountain.n.01]
    names: '\b(pet|(?<!hot )dog|cat|bird|toy|doll|dollhouse|miniature|broken|destroyed|wrecked|out of (order|service))\b'
  - { within: [table.n.02, table.n.03], names: '\b(side|end|bedside|night|coffee|console|accent|lamp|corner|low) table|table (side|end|coffee|low)\b' }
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
    classes: [bedroom.n.01]
    except: [bench.n.01, sofa.n.01, bathtub.n.01, rug.n.01, stretcher.n.03, baby_bed.n.01]
  lying together:
    classes: [double_bed.n.01, marriage_bed.n.01, four-poster.n.01, bunk_bed.n.01]
    names: '(double|queen|king|master)( sized?)? bed$|bed (double|queen|king)\b'

  eating: { action: eat, except: [ingredient.n.03, condiment.n.01, grain.n.02, concoction.n.01] }
  buying a snack:
    classes: [cafe.n.01, teashop.n.01, bakery.n.01, snack_bar.n.01, delicatessen.n.02, confectionery.n.02,
      pizzeria.n.01, grocery_store.n.01, convenience_store.n.01, canteen.n.02, cafeteria.n.01, canteen.n.03,
      canteen.n.05, food_court.n.01, coffee_stall.n.01, chuck_wagon.n.01, buffet.n.02, salad_bar.n.01, booth.n.02,
      marketplace.n.02]
    except: [telephone_booth.n.01, voting_booth.n.01, polling_booth.n.01, confessional.n.01, prompt_box.n.01,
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
    glosses:
      - within: [building.n.01, room.n.01, counter.n.01]
        says: 'meals (are|can be) (served|bought|purchased)|serv(es|ing) (\w+ )?meals'
  eating at a table:
    classes: [table.n.02, table.n.03, dining_room.n.01, dinette.n.01]
    except: [altar.n.01, coffee_table.n.01, conference_table.n.01, console_table.n.01, counter.n.01, desk.n.01,
      dressing_table.n.01, gaming_table.n.01, card_table.n.01, card_table.n.02, gueridon.n.01, operating_table.n.01,
      pier_table.n.01, platen.n.01, pool_table.n.01, stand.n.04, table-tennis_table.n.01, worktable.n.01,
      dining-hall.n.01, mess.n.05]
  ordering at a counter:
    classes: [bar.n.02]
    except: [snack_bar.n.01, soda_fountain.n.01, salad_bar.n.01]
    names: '(cafe|cafeteria|coffee shop|bar|pub|tavern|bakery|canteen|diner|deli|restaurant|serving) counter$'
  cooking:
    classes: [stove.n.01, oven.n.01, microwave.n.02, toaster.n.02, toaster_oven.n.01, barbecue.n.03, grill.n.02,
      hot_plate.n.01, cooker.n.01, kitchen.n.01]
    names: 'cooking (area|place|station|spot)$'
  taking from the larder:
    { classes: [refrigerator.n.01, pantry.n.01, minibar.n.01, kitchen.n.01], except: [ice_machine.n.01] }

  drinking: { action: drink, except: [container.n.01, artifact.n.01] }
  drinking water:
    classes: [drinking_fountain.n.01, water_cooler.n.01]
    glosses: [{ within: [artifact.n.01], says: '(provid|dispens|suppl)\w+ (\w+ ){0,3}drinking water' }]
    sells: [water.n.01, water.n.06]
    names: '(water|drinking) (pump|tap|well|bubbler)$|(hydration|refill|bottle fill\w*) (station|point)$|bottle filler$'
  drawing water: { classes: [water_faucet.n.01, faucet.n.01, kitchen_sink.n.01] }
  making a drink:
    classes: [coffee_maker.n.01, coffeepot.n.01, kettle.n.01, teapot.n.01, samovar.n.01, coffee_urn.n.01, tea_urn.n.01]
  buying a drink:
    classes: [restaurant.n.01, snack_bar.n.01, soda_fountain.n.01, soda_fountain.n.02, coffee_stall.n.01,
      food_court.n.01, pizzeria.n.01, grocery_store.n.01, convenience_store.n.01, canteen.n.02, package_store.n.01,
      dining_car.n.01, booth.n.02]
    except: [telephone_booth.n.01, voting_booth.n.01, polling_booth.n.01, confessional.n.01, prompt_box.n.01,
      shower_stall.n.01, tollbooth.n.01, stall.n.03, brewpub.n.01]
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
  bathing:
    classes: [shower.n.01, shower_stall.n.01, shower_room.n.01, bathtub.n.01, bath.n.01, bathhouse.n.01, bathhouse.n.02]
  dressing:
    classes: [wardrobe.n.01, chest_of_drawers.n.01, dressing_table.n.01, dressing_room.n.01, locker_room.n.01]
  doing chores:
    classes: [washer.n.03, dishwasher.n.01, clothes_dryer.n.01, ironing_board.n.01, vacuum.n.04, clothesline.n.01,
      clotheshorse.n.01, washtub.n.01, laundry.n.01]
  rummaging:
    classes: [shelf.n.01, cupboard.n.01, cabinet.n.01, cabinet.n.03, chest.n.02, drawer.n.01, buffet.n.01, file.n.03,
      wall_unit.n.01, etagere.n.01, trunk.n.02]
    except: [bookshelf.n.01, hob.n.04, mantel.n.01, overmantel.n.01]
  warming oneself: { classes: [fireplace.n.01, campfire.n.01, bonfire.n.01, brazier.n.01], names: 'fire ?pit$' }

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
    names: '(shop|store|grocery|pharmacy|market|supermarket|product|retail) (\w+ )?(shelf|shelving|rack|display)$'
  asking at a desk: { classes: [reception_desk.n.01], names: '(reception|front|help|service) (desk|counter)$' }
  paying:
    classes: [checkout.n.03, cash_register.n.01, cashbox.n.01]
    names: 'cash (desk|counter)$|cashier( desk| counter)?$|(?<!coffee )(shop|store|grocery|pharmacy|market|supermarket|sales?) (counter|till)$'
  buying a ticket:
    classes: [box_office.n.02, ticket_window.n.01]
    glosses: [{ within: [artifact.n.01], says: 'tickets (\w+ ){0,3}(sold|bought)' }]
    sells: [ticket.n.01]
    names: '^tvm$|^tickets$|ticket(ing)? sales?$|(fare|card|top up|ticketing|pay and display) (vending )?(machine|kiosk|terminal)$|pay station$|booking (office|hall|counter)$'

  playing:
    action: play
    classes: [recreation_room.n.01, casino.n.01, bowling_alley.n.01, billiard_room.n.01, poolroom.n.01, trampoline.n.01]
    except: [sports_equipment.n.01, sports_implement.n.01, man.n.10, memory_device.n.01, sound_recording.n.01,
      goal.n.03, net.n.05, musical_instrument.n.01]
    names: '^(\w+ )?arcade( (machine|cabinet|game))?$|(game|gaming|claw|slot) (machine|console|table)$|(chess|foosball|hockey) table$|pinball$'
  playing as a child:
    classes: [plaything.n.01, climbing_frame.n.01, playground.n.02, swing.n.02, slide.n.04, sandbox.n.02]
    names: 'play (area|zone|structure|set)$|(swing set|ball pit|monkey bars?|bouncy castle)$'
  practising: { classes: [easel.n.01, musical_instrument.n.01, microphone.n.01] }
  exercising:
    classes: [weight.n.02, exercise_device.n.01, gymnastic_apparatus.n.01, punching_bag.n.02, gymnasium.n.02]
    except: [trampoline.n.01]
    names: '(rowing|weight|exercise|gym) (machine|bench)$|bench press$'
  praying: { classes: [altar.n.01, altar.n.02, place_of_worship.n.01, prie-dieu.n.01] }
  riding for fun: { classes: [ride.n.02, carousel.n.02, amusement_park.n.01] }
  reading:
    action: read
    except: [written_communication.n.01, paper.n.01, label.n.04]
    classes: [book.n.01, publication.n.01]
  reading together:
    classes: [library.n.01, library.n.03, library.n.05, reading_room.n.01, bookcase.n.01, bookshelf.n.01,
      magazine_rack.n.01]
  reading a notice:
    classes: [sign.n.02, signboard.n.01, map.n.01, bulletin_board.n.02, timetable.n.01, timetable.n.02,
      display_panel.n.01, menu.n.01]
    names: '(departure|arrival|info|information|notice|menu)s? (board|screen|display|panel|point|desk|kiosk|booth)$'
  watching: { action: watch, classes: [bandstand.n.01], except: [memory_device.n.01, monitor.n.04] }
  admiring:
    except: [drinking_fountain.n.01]
    classes: [art.n.01, picture.n.01, memorial.n.03, obelisk.n.01, fountain.n.01, fountain.n.03, display.n.02, display_window.n.01,
      case.n.20, flowerbed.n.01, garden.n.01, park.n.02, pond.n.01, waterfall.n.01, lookout.n.03, gallery.n.03]
  seeing a show: { classes: [theater.n.01, museum.n.01, concert_hall.n.01, menagerie.n.02, planetarium.n.01] }

  working:
    classes: [desk.n.01, worktable.n.01, workstation.n.01, personal_computer.n.01, computer.n.01]
    except: [reception_desk.n.01, workbench.n.01]
    names: '(library|study|reading|work) table$'
  crafting:
    classes: [workbench.n.01, anvil.n.01, forge.n.01, forge.n.02, loom.n.01, spinning_wheel.n.01, kiln.n.01,
      grindstone.n.01, potter's_wheel.n.01, lathe.n.01, sewing_machine.n.01]
  presenting: { classes: [blackboard.n.01, dais.n.01, lectern.n.01] }
  waiting:
    classes: [stop.n.05, lounge.n.02, anteroom.n.01, cabstand.n.01]
    names: '(bus|tram|taxi) (shelter|stop|rank)$|waiting (area|zone)$|(^|train |station |railway )platform$'
  leaving: { classes: [exit.n.01, fire_escape.n.01], names: '\bexit( (door|gate))?$' }
