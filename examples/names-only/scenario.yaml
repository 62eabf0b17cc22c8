# A station square as a level editor exports it. No kind, service or ambition is written here.
#   throngway run examples/names-only/scenario.yaml
#   throngway check examples/names-only/scenario.yaml   # what each name was taken for
format: 1
name: Names only
duration: 25 min
world:
  walkable: { rect: [0, 0, 48, 28] }
  areas:
    west doors: { rect: [1.5, 11, 2, 6] }
    east doors: { rect: [44.5, 11, 2, 6] }
  objects:
    - { name: Exit_West, shape: { rect: [0, 12, 0.6, 4] } }
    - { name: Exit_East, shape: { rect: [47.4, 12, 0.6, 4] } }
    - { name: SM_VendingMachine_02, shape: { rect: [5, 27.2, 1.2, 0.8] }, facing: south }
    - { name: Café, shape: { rect: [11, 25, 7, 3] }, facing: south }
    - { name: BP_HotDogStand, shape: { rect: [23, 26.5, 2.5, 1.5] }, facing: south }
    - { name: Bookshop, shape: { rect: [31, 25, 7, 3] }, facing: south }
    - { name: ATM_01, shape: { rect: [42, 27.4, 0.8, 0.6] }, facing: south }
    - { name: Restrooms, shape: { rect: [4, 0, 6, 2.5] }, facing: north }
    - { name: DrinkingFountain_LOD0, at: [14, 0.5], facing: north }
    - { name: SM_ParkBench_01a, shape: { rect: [18, 0.4, 2.4, 0.6] }, facing: north }
    - { name: SM_ParkBench_01b, shape: { rect: [23, 0.4, 2.4, 0.6] }, facing: north }
    - { name: sofa.003, shape: { rect: [28, 0.4, 2.4, 0.9] }, facing: north }
    - { name: Playground_Slide, shape: { rect: [37, 3, 3, 1] } }
    - { name: WC, shape: { rect: [43, 0, 3, 2] }, facing: north }
    - { name: SM_Statue_01, shape: { circle: [24, 14, 1.2] } }
    - { name: LampPost_01, shape: { circle: [13, 14, 0.2] } }
    - { name: LampPost_02, shape: { circle: [35, 14, 0.2] } }
crowds:
  - name: visitors
    profile: visitors
    socket:
      spawn:
        - { area: west doors, rate: 4/min, arrivals: poisson, until: 18 min }
        - { area: east doors, rate: 4/min, arrivals: poisson, until: 18 min }
