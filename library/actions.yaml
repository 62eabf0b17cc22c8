# What can be done with things, by their place in WordNet 3.0. A language model wrote these rules.
#
#   classes   It holds for these synsets and all below them,
#   except    but not for these. The nearest of the two decides.
#   glosses   It also holds for what lies `within` some classes, if its gloss or an ancestor's `says` so (a regular expression),
#   unless    and it does not hold below a gloss that says this.
#   with      It also holds for these classes, as its means or its place. They get neither its property nor its service.
#   yields    So too for a plant or an animal that gives a food for which it holds.
#   evidence  Where a verb found in a gloss, a link, PropBank or VerbNet counts. For a verb with no rule it always counts.
#   property  An adjective for whatever has the action.
format: 1

# Too wide to say anything of their members.
# prettier-ignore
general: [entity.n.01, physical_entity.n.01, abstraction.n.06, object.n.01, whole.n.02, artifact.n.01,
  instrumentality.n.03, matter.n.03, substance.n.01, substance.n.07, part.n.01, part.n.02, part.n.03, thing.n.12,
  relation.n.01, solid.n.01, causal_agent.n.01, living_thing.n.01, organism.n.01, natural_object.n.01, commodity.n.01,
  consumer_goods.n.01, durables.n.01, article.n.02, ware.n.01, creation.n.02, product.n.02, device.n.01, equipment.n.01,
  implement.n.01, instrument.n.01, structure.n.01, area.n.05, mechanism.n.05, machine.n.01, material.n.01,
  covering.n.02, communication.n.02, furnishing.n.02, location.n.01, region.n.03, establishment.n.04,
  place_of_business.n.01, workplace.n.01, point.n.02, geographic_point.n.01, tool.n.01, appliance.n.02, plant_part.n.01,
  plant_organ.n.01, reproductive_structure.n.01]

# Links that WordNet has and that hand nothing down: a bicycle is no container to carry or fill.
severed: { wheeled_vehicle.n.01: container.n.01, golfcart.n.01: golf_equipment.n.01 }

# VerbNet's selectional restrictions, as classes.
restrictions:
  comestible: [food.n.02, nutriment.n.01]
  garment: [clothing.n.01]
  vehicle: [vehicle.n.01, public_transport.n.01]

# prettier-ignore
actions:
  sit:
    with: [cushion.n.03, porch.n.01, patio.n.01, lap.n.01, mat.n.01, chamberpot.n.01]
    classes: [seat.n.03, seat.n.04, seat.n.01, seating.n.01, tiered_seat.n.01, bed.n.01, toilet.n.02, saddle.n.01,
      bicycle_seat.n.01, swing.n.02, seesaw.n.01, wheelchair.n.01, beanbag.n.01, hassock.n.02, hammock.n.02,
      mattress.n.01, rug.n.01, booth.n.01, sectional.n.01, hobby.n.02]
    glosses: [{ within: [artifact.n.01], says: 'for sitting|to sit (on|in)|sit on|for seating|used as a seat' }]
  lie:
    with: [bedclothes.n.01, pillow.n.01]
    classes: [bed.n.01, baby_bed.n.01, bedstead.n.01, sofa.n.01, bench.n.01, mattress.n.01, hammock.n.02,
      chaise_longue.n.01, recliner.n.01, sleeping_bag.n.01, bathtub.n.01, rug.n.01, stretcher.n.03, mat.n.03]
    except: [doormat.n.02, pew.n.01, prie-dieu.n.01]
    glosses:
      - within: [furnishing.n.02, padding.n.01, bedclothes.n.01]
        says: 'for (lying|reclining)|to (lie|recline)|as a bed'
  sleep:
    with: [bedclothes.n.01, sheet.n.03, nightwear.n.01, dormitory.n.01, cabin.n.02, cabin.n.01]
    classes: [bed.n.01, baby_bed.n.01, bedstead.n.01, sofa.n.01, mattress.n.01, hammock.n.02, sleeping_bag.n.01,
      bedroom.n.01, pillow.n.01, tent.n.01, hotel.n.01, hostel.n.02, camper.n.02, sleeping_car.n.01, chaise_longue.n.01]
    glosses: [{ within: [furnishing.n.02, room.n.01, housing.n.01], says: 'sleeping|to sleep' }]
  eat:
    property: edible
    with: [fork.n.01, spoon.n.01, chopstick.n.01, flavorer.n.01, seafood.n.01, food_fish.n.01, domestic_fowl.n.01]
    yields: true
    classes: [food.n.02, nutriment.n.01, foodstuff.n.02, edible_fruit.n.01, edible_nut.n.01, edible_seed.n.01,
      fare.n.04, comestible.n.01, condiment.n.01, cheese.n.01]
    except: [beverage.n.01, milk.n.01, juice.n.01, flour.n.01, vitamin.n.01, coloring.n.01, concentrate.n.02, feed.n.01,
      chewing_gum.n.01, flavorer.n.01, edible_fat.n.01, cocoa.n.01]
    glosses: [{ within: [plant_part.n.01, fungus.n.01, herb.n.01], says: '(?<!in|non)edible|eaten|used as food' }]
  drink:
    with: [bottle.n.01, canteen.n.01, jug.n.01, pitcher.n.02, keg.n.02, thermos.n.01, soda_can.n.01, beer_can.n.01]
    classes: [beverage.n.01, juice.n.01, water.n.06, water.n.01, drink.n.01, milk.n.01, broth.n.01,
      drinking_vessel.n.01, cup.n.01, glass.n.02, water_bottle.n.01, straw.n.04]
    glosses: [{ within: [container.n.01], says: 'for drinking|drink from|drinking (cup|glass|vessel)' }]
  wear:
    property: wearable
    with: [cosmetic.n.01, perfume.n.02, badge.n.01, bag.n.04, fabric.n.01, leather.n.01, fur.n.01, ski.n.01, gem.n.02, sleeve.n.01,
      hairpiece.n.01, bow.n.01, buckle.n.01]
    classes: [clothing.n.01, footwear.n.02, jewelry.n.01, spectacles.n.01, sunglasses.n.01, goggles.n.01, mask.n.01,
      mask.n.04, face_mask.n.01, helmet.n.01, helmet.n.02, body_armor.n.01, armor.n.01, wristwatch.n.01, watch.n.01,
      backpack.n.01, earmuff.n.01, life_jacket.n.01, skate.n.01, contact.n.09]
    glosses: [{ within: [artifact.n.01], says: '\bworn\b(?! (out|down|away|through))' }]
    except: [way.n.06, trail.n.02, hoop.n.02]
  read:
    property: readable
    with: [article.n.01, story.n.02, narrative.n.01, biography.n.01, electronic_mail.n.01, recipe.n.01, list.n.01, memo.n.01,
      note.n.01, word.n.01, sentence.n.01, caption.n.03, news.n.01, summary.n.01, bill.n.02]
    classes: [publication.n.01, book.n.02, print_media.n.01, newspaper.n.03, magazine.n.02, writing.n.02,
      written_communication.n.01, document.n.02, text.n.01, sign.n.02, signboard.n.01, map.n.01, chart.n.02,
      bulletin_board.n.02, menu.n.01, mail.n.01, mail.n.04, label.n.04, sheet.n.02, timetable.n.02, scoreboard.n.01,
      display_panel.n.01, card.n.03, paper.n.01, record.n.05, ad.n.01, notice.n.01, calendar.n.03, daybook.n.02,
      receipt.n.02, eye_chart.n.01]
    except: [tissue.n.02, paper_towel.n.01, wrapping_paper.n.01, wallpaper.n.01, cardboard.n.01, wax_paper.n.01,
      filter_paper.n.01, code.n.03, card.n.01]
  write:
    with: [writing.n.02, letter.n.01, postcard.n.01, note.n.01, memo.n.01, list.n.01, electronic_mail.n.01, word.n.01, sentence.n.01,
      signature.n.01, narrative.n.01, article.n.01]
    classes: [writing_implement.n.01, chalk.n.04, typewriter.n.01, keyboard.n.01, notebook.n.01, pad.n.01,
      blackboard.n.01, writing_paper.n.01, sheet.n.02, paper.n.01, desk.n.01, diary.n.02, ink.n.01, stylus.n.02,
      slate.n.01, clipboard.n.01]
    except: [tissue.n.02, paper_towel.n.01, wrapping_paper.n.01, wallpaper.n.01, cardboard.n.01, wax_paper.n.01,
      filter_paper.n.01, piano_keyboard.n.01, card.n.01]
    glosses: [{ within: [artifact.n.01], says: '(for|used in) writing|to write|writing surface' }]
  open: &opening
    classes: [movable_barrier.n.01, window.n.01, window.n.02, box.n.01, case.n.05, bag.n.01, bag.n.04, baggage.n.01,
      bottle.n.01, jar.n.01, can.n.01, canister.n.02, bin.n.01, carton.n.02, package.n.02, envelope.n.01, drawer.n.01,
      bread-bin.n.01, cabinet.n.01, cabinet.n.03, cupboard.n.01, closet.n.04, wardrobe.n.01, chest_of_drawers.n.01,
      buffet.n.01, wall_unit.n.01, file.n.03, storage_space.n.01, white_goods.n.01, oven.n.01, microwave.n.02,
      stove.n.01, toaster_oven.n.01, coffee_maker.n.01, kettle.n.01, pot.n.01, book.n.01, book.n.02, magazine.n.01,
      magazine.n.02, newspaper.n.01, newspaper.n.03, folder.n.02, curtain.n.01, window_blind.n.01, umbrella.n.01,
      portable_computer.n.01, car.n.01, truck.n.01, toilet.n.02, top.n.09, lock.n.01, slide_fastener.n.01,
      dumpster.n.01]
    glosses:
      - within: [artifact.n.01]
        says: 'with (a |an )?(\w+ )?(lid|door|drawer)s?\b|has (a )?(lid|door|drawer)s?\b|(can be|is) opened|lockable|^an? (\w+ )?(cabinet|cupboard)'
  close: *opening
  switch:
    classes: [home_appliance.n.01, appliance.n.02, electronic_equipment.n.01, computer.n.01, display.n.06,
      receiver.n.01, source_of_illumination.n.01, lamp.n.02, lighting_fixture.n.01, switch.n.01, faucet.n.01,
      power_tool.n.01, printer.n.03, printer.n.02, duplicator.n.01, record_player.n.01, recorder.n.01, camera.n.01,
      projector.n.02, heater.n.01, fan.n.01, blower.n.01, air_conditioner.n.01, dryer.n.01, calculator.n.02,
      remote_control.n.01, loudspeaker.n.01, shaver.n.03, mixer.n.04, alarm_clock.n.01, alarm.n.02, thermostat.n.01,
      motor.n.01, shredder.n.01, lawn_mower.n.01, television.n.02, radio.n.03]
    except: [circuitry.n.01, central_processing_unit.n.01, abacus.n.02, antenna.n.01, battery.n.02]
    glosses:
      - within: [device.n.01, equipment.n.01, implement.n.01]
        says: '^(an? |any )?(\w+ ){0,2}(electric|electrical|electronic|battery-powered|motorized)(ally)? (?!cord|wire|conduct|circuit|connect|current|device consisting)|powered by|electric motor'
  carry:
    property: portable
    classes: [food.n.01, food.n.02, edible_fruit.n.01, fruit.n.01, flower.n.01, flower_arrangement.n.01,
      plant_part.n.01, houseplant.n.01, clothing.n.01, covering.n.02, fabric.n.01, piece_of_cloth.n.01, padding.n.01,
      implement.n.01, container.n.01, tableware.n.01, toiletry.n.01, plaything.n.01, game_equipment.n.01,
      sports_equipment.n.01, photographic_equipment.n.01, electronic_equipment.n.01, device.n.01, decoration.n.01,
      art.n.01, representation.n.02, product.n.02, publication.n.01, print_media.n.01, written_communication.n.01,
      card.n.02, card.n.03, mail.n.01, mail.n.04, paper.n.01, currency.n.01, medium_of_exchange.n.01,
      cleansing_agent.n.01, formulation.n.01, drug.n.01, adhesive_material.n.01, oil.n.01, line.n.18, strip.n.02,
      sheet.n.06, block.n.01, chair.n.01, stool.n.01, rug.n.01, table_lamp.n.01, iron.n.04, curling_iron.n.01,
      vacuum.n.04, toaster.n.02, coffee_maker.n.01, food_processor.n.01, waffle_iron.n.01, hand_blower.n.01,
      portable_computer.n.01, calculator.n.02, stapler.n.01, power_tool.n.01, flashlight.n.01, lantern.n.01,
      candle.n.01, torch.n.01, light_bulb.n.01, umbrella.n.01, lid.n.02, top.n.09, case.n.05, mask.n.04, helmet.n.01,
      shield.n.02, hanger.n.02, ladder.n.01, rock.n.01, skateboard.n.01, white_goods.n.02, soap_dish.n.01,
      memory_device.n.01, game.n.01, puzzle.n.02, medium.n.01, electro-acoustic_transducer.n.01, battery.n.02,
      positive_identification.n.01, marker.n.01, medicine.n.02, gem.n.02, herb.n.01, mat.n.01, acknowledgment.n.03,
      rescue_equipment.n.01, kit.n.02, control.n.09, tube.n.01]
    except: [loudspeaker.n.01, tank.n.02, bathtub.n.01, boiler.n.01, barrel.n.02, dumpster.n.01, cargo_container.n.01,
      bin.n.01, drawer.n.01, mailbox.n.01, safe.n.01, protective_covering.n.01, floor_cover.n.01, machine.n.01,
      mechanism.n.05, support.n.10, source_of_illumination.n.01, heater.n.01, lifting_device.n.01,
      keyboard_instrument.n.01, artillery.n.01, gymnastic_apparatus.n.01, exercise_device.n.01, electrical_device.n.01,
      display.n.06, television_receiver.n.01, monitor.n.05, printer.n.02, mirror.n.01, swing.n.02, slide.n.04,
      seesaw.n.01, jungle_gym.n.01, sandbox.n.02, playhouse.n.01, statue.n.01, pinball_machine.n.01, pool_table.n.01,
      goal.n.03, water_cooler.n.01, post.n.04, trunk.n.01, root.n.01, armchair.n.01, chair_of_state.n.01, basin.n.01,
      pay-phone.n.01, ventilator.n.01]
    glosses:
      - within: [artifact.n.01]
        says: '\bportable|hand-?held|held in (the|one) hand|(carried|carry) (in|by|on) (the |your |a )?(hand|pocket|back|person)'
    unless: '^(an? |any )?(very )?(large heavy|heavy|huge|massive|permanent|fixed|stationary)\b|permanently|attached to (a|the) (wall|floor|ceiling)'
  ride:
    with: [metro.n.01]
    classes: [wheeled_vehicle.n.01, public_transport.n.01, craft.n.02, sled.n.01, horse.n.01, ass.n.03, mule.n.01,
      camel.n.01, elephant.n.01, ride.n.02, surfboard.n.01, elevator.n.01, escalator.n.02, ski_tow.n.01, tramway.n.01,
      hobby.n.02, seesaw.n.01, wheelchair.n.01, cable_car.n.01, riding_mower.n.01, skibob.n.01, snowboard.n.01,
      saddle.n.01, exercise_bike.n.01]
    except: [handcart.n.01, trailer.n.03, trailer.n.04, baby_buggy.n.01, kickstand.n.01]
    glosses: [{ within: [artifact.n.01, animal.n.01], says: '\bridden|used for riding|(you|to|children) ride' }]
  drive:
    with: [road.n.01, steering_wheel.n.01]
    classes: [self-propelled_vehicle.n.01, bus.n.01, train.n.01, motorboat.n.01, carriage.n.02, wagon.n.01,
      motor_scooter.n.01, military_vehicle.n.01, power_shovel.n.01, riding_mower.n.01, water_scooter.n.01]
  fly: { classes: [aircraft.n.01, spacecraft.n.01, kite.n.03, drone.n.04] }
  sail: { classes: [vessel.n.02] }
  play:
    with: [sport.n.01, athletic_game.n.01, game.n.03, music.n.01, musical_composition.n.01, puppet.n.01, puppet.n.03, park.n.02,
      stadium.n.01, gymnasium.n.02, skateboard.n.01]
    classes: [musical_instrument.n.01, plaything.n.01, toy.n.03, game_equipment.n.01, game.n.01, puzzle.n.02,
      playing_card.n.01, ball.n.01, racket.n.04, bat.n.05, sports_implement.n.01, baseball_equipment.n.01,
      basketball_equipment.n.01, cricket_equipment.n.01, golf_equipment.n.01, badminton_equipment.n.01, dartboard.n.01,
      dart.n.01, die.n.01, puck.n.02, slot.n.07, jukebox.n.01, record_player.n.01, cd_player.n.01, tape_player.n.01,
      cassette_player.n.01, phonograph_record.n.01, compact_disk.n.01, playground.n.02, court.n.04, playing_field.n.02,
      joystick.n.02, amusement_arcade.n.01, chess_set.n.01, hockey_stick.n.01, climbing_frame.n.01]
    glosses: [{ within: [artifact.n.01], says: '(for|in) playing|is played|are played|to play\b|play with|\btoy\b' }]
  cook:
    with: [dish.n.02, meal.n.01, flour.n.01, edible_fat.n.01, spatula.n.01, whisk.n.01, ladle.n.01, tongs.n.01, colander.n.01,
      rolling_pin.n.01, herb.n.02, spice.n.02, grain.n.02, recipe.n.01, cookbook.n.01]
    yields: true
    evidence: [implement.n.01, home_appliance.n.01]
    classes: [cooking_utensil.n.01, stove.n.01, oven.n.01, microwave.n.02, toaster.n.02, toaster_oven.n.01,
      hot_plate.n.01, waffle_iron.n.01, grill.n.02, barbecue.n.03, kitchen.n.01, ovenware.n.01,
      casserole.n.02, skewer.n.01, cookfire.n.01, meat.n.01, vegetable.n.01, pasta.n.02,
      egg.n.02, fish.n.02, seafood.n.01, rice.n.01]
    except: [salad_green.n.01, cucumber.n.02]
    glosses:
      - within: [instrumentality.n.03, appliance.n.02]
        says: 'for (\w+ (or|and) )?(cooking|baking|frying|roasting|grilling|stewing)|to cook|(is|are) cooked'
  cut:
    with: [hair.n.01, lawn.n.01, chopping_board.n.01]
    evidence: [implement.n.01, machine.n.01]
    classes: [cutting_implement.n.01, edge_tool.n.01, knife.n.02, sword.n.01, saw.n.02, power_saw.n.01, blade.n.09,
      lawn_mower.n.01, slicer.n.02, slicer.n.03, shredder.n.01, grater.n.01, food_processor.n.01, peeler.n.03]
    except: [electrical_device.n.01]
    glosses:
      - within: [implement.n.01, device.n.01]
        says: '(for|in) (\w+ (or|and) )?(cutting|slicing|chopping|trimming|carving)|to (cut|slice|chop)|that cuts|cutting (tool|implement|edge)'
  watch:
    with: [performance.n.01, stage_dancing.n.01, parade.n.01, firework.n.01, cartoon.n.02, sunset.n.01, sport.n.01, athletic_game.n.01]
    classes: [television_receiver.n.01, television.n.01, television.n.02, display.n.06, monitor.n.05, screen.n.01,
      movie.n.01, show.n.03, show.n.01, videodisk.n.01, videotape.n.01, videocassette.n.01, stage.n.03, theater.n.01,
      aquarium.n.01, video_recording.n.01]
  listen:
    classes: [radio_receiver.n.01, radio.n.01, radio.n.03, audio_system.n.01, record_player.n.01, cd_player.n.01,
      tape_player.n.01, cassette_player.n.01, earphone.n.01, headset.n.01, loudspeaker.n.01, phonograph_record.n.01,
      compact_disk.n.01, stethoscope.n.01]
  call: { classes: [telephone.n.01, telephone_booth.n.01] }
  type: { classes: [keyboard.n.01, typewriter.n.01, personal_computer.n.01], except: [piano_keyboard.n.01] }
  draw:
    classes: [pencil.n.01, pen.n.01, crayon.n.01, marker.n.03, chalk.n.04, sketchbook.n.01, drawing_paper.n.01]
    glosses: [{ within: [artifact.n.01], says: '(writing|painting) (or|and) drawing' }]
  paint: { classes: [paintbrush.n.01, paint.n.01, easel.n.01, palette.n.02], evidence: [implement.n.01, device.n.01] }
  wash:
    classes: [sink.n.01, washbasin.n.02, shower.n.01, bathtub.n.01, washer.n.03, dishwasher.n.01, cleansing_agent.n.01,
      washcloth.n.01]
    evidence: [artifact.n.01]
  clean:
    classes: [cleaning_implement.n.01, cleansing_agent.n.01, vacuum.n.04, toothbrush.n.01, dishrag.n.01, rag.n.01,
      sponge.n.01]
    evidence: [artifact.n.01]
  dry: { classes: [towel.n.01, dryer.n.01], evidence: [instrumentality.n.03] }
  pour:
    classes: [beverage.n.01, liquid.n.01, bottle.n.01, pitcher.n.02, kettle.n.01, teapot.n.01, coffeepot.n.01,
      watering_can.n.01, sauce.n.01, vegetable_oil.n.01]
    evidence: [container.n.01]
  fill: { classes: [container.n.01, sink.n.01], except: [spoon.n.01] }
  contain:
    classes: [container.n.01, cabinet.n.01, cupboard.n.01, wardrobe.n.01, chest_of_drawers.n.01, refrigerator.n.01]
  store:
    classes: [cabinet.n.01, cupboard.n.01, wardrobe.n.01, chest_of_drawers.n.01, shelf.n.01, bookcase.n.01, box.n.01,
      drawer.n.01, refrigerator.n.01, storeroom.n.01]
    evidence: [artifact.n.01]
  throw:
    classes: [ball.n.01, ball.n.06, frisbee.n.01, dart.n.01, spear.n.01, javelin.n.02, discus.n.02, boomerang.n.01,
      grenade.n.01, die.n.01]
    glosses: [{ within: [artifact.n.01], says: '\bthrown\b' }]
  kick:
    classes: [soccer_ball.n.01, football.n.02, rugby_ball.n.01]
    glosses: [{ within: [artifact.n.01], says: '\bkicked\b' }]
  hit:
    classes: [hammer.n.02, mallet.n.01, club.n.03, bat.n.05, racket.n.04, baseball_bat.n.01, golf_club.n.02,
      punching_bag.n.02, drum.n.01]
    evidence: [implement.n.01]
  push: { classes: [handcart.n.01, baby_buggy.n.01, wheelchair.n.01, push_button.n.01, lawn_mower.n.01, door.n.01] }
  climb: { classes: [ladder.n.01, stairway.n.01, jungle_gym.n.01, tree.n.01, natural_elevation.n.01] }
  shoot: { classes: [gun.n.01, bow.n.04, crossbow.n.01, slingshot.n.01], evidence: [weapon.n.01] }
  light: { classes: [source_of_illumination.n.01, lamp.n.02, lighting_fixture.n.01, lighter.n.02, fireplace.n.01] }
  hang:
    classes: [painting.n.01, hanging.n.01, curtain.n.01, hanger.n.02, coatrack.n.01, hook.n.04, poster.n.01, towel.n.01,
      garment.n.01]
    evidence: [artifact.n.01]
  smoke: { classes: [roll_of_tobacco.n.01, pipe.n.01, tobacco.n.01] }
  enter: { classes: [building.n.01, room.n.01, housing.n.01, mercantile_establishment.n.01, entrance.n.01] }
  swim: { classes: [swimming_pool.n.01, pool.n.01, lake.n.01, sea.n.01] }
