# After RiMEA test 7: fifty adults with speeds by age cross a hall that is wide enough for each to walk freely.
format: 1
name: Speeds by age
duration: 2 min
world:
  walkable: { rect: [0, 0, 40, 150] }
  objects:
    - { name: east, kind: exit, shape: { rect: [39, 0, 1, 150] } }
crowds:
  - name: adults
    profile:
      extends: walkers
      slices:
        age in years:
          demographics:
            twenty: { share: 15%, traits: { speed: 1.62 } }
            thirty: { share: 20%, traits: { speed: 1.54 } }
            forty: { share: 20%, traits: { speed: 1.48 } }
            fifty: { share: 15%, traits: { speed: 1.41 } }
            sixty: { share: 15%, traits: { speed: 1.27 } }
            seventy: { share: 15%, traits: { speed: 1.07 } }
    socket:
      spawn: { area: { rect: [0, 0, 2, 150] }, count: 50 }
