# Six cottages, an inn, a grocery, a smithy and a school. The beds make households, whose members hold the jobs.
#   throngway run examples/village/world.yaml
format: 1
walkable: { rect: [0, 0, 68, 40] }
# prettier-ignore
obstacles:
  - [[5.9, 30], [2, 30], [2, 38], [11, 38], [11, 30], [7.1, 30], [7.1, 30.2], [10.8, 30.2], [10.8, 37.8], [2.2, 37.8], [2.2, 30.2], [5.9, 30.2]]
  - [[16.9, 30], [13, 30], [13, 38], [22, 38], [22, 30], [18.1, 30], [18.1, 30.2], [21.8, 30.2], [21.8, 37.8], [13.2, 37.8], [13.2, 30.2], [16.9, 30.2]]
  - [[27.9, 30], [24, 30], [24, 38], [33, 38], [33, 30], [29.1, 30], [29.1, 30.2], [32.8, 30.2], [32.8, 37.8], [24.2, 37.8], [24.2, 30.2], [27.9, 30.2]]
  - [[38.9, 30], [35, 30], [35, 38], [44, 38], [44, 30], [40.1, 30], [40.1, 30.2], [43.8, 30.2], [43.8, 37.8], [35.2, 37.8], [35.2, 30.2], [38.9, 30.2]]
  - [[49.9, 30], [46, 30], [46, 38], [55, 38], [55, 30], [51.1, 30], [51.1, 30.2], [54.8, 30.2], [54.8, 37.8], [46.2, 37.8], [46.2, 30.2], [49.9, 30.2]]
  - [[60.9, 30], [57, 30], [57, 38], [66, 38], [66, 30], [62.1, 30], [62.1, 30.2], [65.8, 30.2], [65.8, 37.8], [57.2, 37.8], [57.2, 30.2], [60.9, 30.2]]
  - [[8.4, 13], [2, 13], [2, 2], [16, 2], [16, 13], [9.6, 13], [9.6, 12.8], [15.8, 12.8], [15.8, 2.2], [2.2, 2.2], [2.2, 12.8], [8.4, 12.8]]
  - [[23.4, 13], [19, 13], [19, 4], [29, 4], [29, 13], [24.6, 13], [24.6, 12.8], [28.8, 12.8], [28.8, 4.2], [19.2, 4.2], [19.2, 12.8], [23.4, 12.8]]
  - [[35.4, 13], [32, 13], [32, 5], [40, 5], [40, 13], [36.6, 13], [36.6, 12.8], [39.8, 12.8], [39.8, 5.2], [32.2, 5.2], [32.2, 12.8], [35.4, 12.8]]
  - [[46.9, 13], [43, 13], [43, 4], [52, 4], [52, 13], [48.1, 13], [48.1, 12.8], [51.8, 12.8], [51.8, 4.2], [43.2, 4.2], [43.2, 12.8], [46.9, 12.8]]
areas:
  cottage 1: { shape: { rect: [2, 30, 9, 8] }, properties: [building], modules: [] }
  cottage 2: { shape: { rect: [13, 30, 9, 8] }, properties: [building], modules: [] }
  cottage 3: { shape: { rect: [24, 30, 9, 8] }, properties: [building], modules: [] }
  cottage 4: { shape: { rect: [35, 30, 9, 8] }, properties: [building], modules: [] }
  cottage 5: { shape: { rect: [46, 30, 9, 8] }, properties: [building], modules: [] }
  cottage 6: { shape: { rect: [57, 30, 9, 8] }, properties: [building], modules: [] }
  inn: { shape: { rect: [2.2, 2.2, 13.6, 10.6] }, properties: [restaurant], modules: [] }
  grocery: { shape: { rect: [19.2, 4.2, 9.6, 8.6] }, properties: [shop], modules: [] }
  smithy: { shape: { rect: [32, 5, 8, 8] }, properties: [building], modules: [] }
  classroom: { rect: [43.2, 4.2, 8.6, 8.6] }
objects:
  - { name: double bed 1, shape: { rect: [2.9, 35.8, 1.7, 2] } }
  - { name: bed 1, shape: { rect: [6, 35.8, 0.9, 2] } }
  - { name: stove 1, shape: { rect: [10.2, 33.5, 0.6, 0.8] } }
  - { name: pantry 1, shape: { rect: [10.2, 31.5, 0.6, 1] } }
  - { name: dining table 1, shape: { rect: [3.5, 32, 1.5, 0.9] } }
  - { name: toilet 1, shape: { rect: [10.2, 37.1, 0.5, 0.7] } }
  - { name: washbasin 1, shape: { rect: [8.8, 37.35, 0.6, 0.45] } }
  - { name: armchair 1, at: [7.5, 33.5] }
  - { name: double bed 2, shape: { rect: [13.9, 35.8, 1.7, 2] } }
  - { name: stove 2, shape: { rect: [21.2, 33.5, 0.6, 0.8] } }
  - { name: pantry 2, shape: { rect: [21.2, 31.5, 0.6, 1] } }
  - { name: dining table 2, shape: { rect: [14.5, 32, 1.5, 0.9] } }
  - { name: toilet 2, shape: { rect: [21.2, 37.1, 0.5, 0.7] } }
  - { name: washbasin 2, shape: { rect: [19.8, 37.35, 0.6, 0.45] } }
  - { name: armchair 2, at: [18.5, 33.5] }
  - { name: double bed 3, shape: { rect: [24.9, 35.8, 1.7, 2] } }
  - { name: bed 3, shape: { rect: [28, 35.8, 0.9, 2] } }
  - { name: stove 3, shape: { rect: [32.2, 33.5, 0.6, 0.8] } }
  - { name: pantry 3, shape: { rect: [32.2, 31.5, 0.6, 1] } }
  - { name: dining table 3, shape: { rect: [25.5, 32, 1.5, 0.9] } }
  - { name: toilet 3, shape: { rect: [32.2, 37.1, 0.5, 0.7] } }
  - { name: washbasin 3, shape: { rect: [30.8, 37.35, 0.6, 0.45] } }
  - { name: armchair 3, at: [29.5, 33.5] }
  - { name: double bed 4, shape: { rect: [35.9, 35.8, 1.7, 2] } }
  - { name: stove 4, shape: { rect: [43.2, 33.5, 0.6, 0.8] } }
  - { name: pantry 4, shape: { rect: [43.2, 31.5, 0.6, 1] } }
  - { name: dining table 4, shape: { rect: [36.5, 32, 1.5, 0.9] } }
  - { name: toilet 4, shape: { rect: [43.2, 37.1, 0.5, 0.7] } }
  - { name: washbasin 4, shape: { rect: [41.8, 37.35, 0.6, 0.45] } }
  - { name: armchair 4, at: [40.5, 33.5] }
  - { name: double bed 5, shape: { rect: [46.9, 35.8, 1.7, 2] } }
  - { name: bed 5, shape: { rect: [50, 35.8, 0.9, 2] } }
  - { name: stove 5, shape: { rect: [54.2, 33.5, 0.6, 0.8] } }
  - { name: pantry 5, shape: { rect: [54.2, 31.5, 0.6, 1] } }
  - { name: dining table 5, shape: { rect: [47.5, 32, 1.5, 0.9] } }
  - { name: toilet 5, shape: { rect: [54.2, 37.1, 0.5, 0.7] } }
  - { name: washbasin 5, shape: { rect: [52.8, 37.35, 0.6, 0.45] } }
  - { name: armchair 5, at: [51.5, 33.5] }
  - { name: double bed 6, shape: { rect: [57.9, 35.8, 1.7, 2] } }
  - { name: stove 6, shape: { rect: [65.2, 33.5, 0.6, 0.8] } }
  - { name: pantry 6, shape: { rect: [65.2, 31.5, 0.6, 1] } }
  - { name: dining table 6, shape: { rect: [58.5, 32, 1.5, 0.9] } }
  - { name: toilet 6, shape: { rect: [65.2, 37.1, 0.5, 0.7] } }
  - { name: washbasin 6, shape: { rect: [63.8, 37.35, 0.6, 0.45] } }
  - { name: armchair 6, at: [62.5, 33.5] }
  - { name: bar counter, shape: { rect: [5, 4, 5, 0.7] }, facing: north }
  - { name: table 1, shape: { rect: [4, 8.5, 1.2, 1.2] } }
  - { name: chair 1, at: [3.55, 9.1] }
  - { name: chair 2, at: [5.65, 9.1] }
  - { name: table 2, shape: { rect: [12, 8.5, 1.2, 1.2] } }
  - { name: chair 3, at: [11.55, 9.1] }
  - { name: chair 4, at: [13.65, 9.1] }
  - { name: table 3, shape: { rect: [12.5, 4.5, 1.2, 1.2] } }
  - { name: chair 5, at: [12.05, 5.1] }
  - { name: chair 6, at: [14.15, 5.1] }
  - { name: shop counter, shape: { rect: [25, 9, 2.5, 0.7] }, facing: north }
  - { name: shop shelf 1, shape: { rect: [19.2, 6, 0.5, 4] } }
  - { name: shop shelf 2, shape: { rect: [22, 5.5, 0.6, 3.5] } }
  - { name: anvil, shape: { rect: [34, 8, 0.8, 0.4] } }
  - { name: workbench, shape: { rect: [37, 5.2, 2, 0.8] } }
  - { name: blackboard, shape: { rect: [46, 4.2, 3, 0.15] } }
  - { name: stool 1, at: [45.8, 8] }
  - { name: stool 2, at: [47.5, 8] }
  - { name: stool 3, at: [49.2, 8] }
  - { name: fountain, shape: { rect: [33, 20, 2.4, 2.4] } }
  - { name: bench 1, shape: { rect: [27, 23.5, 1.8, 0.5] } }
  - { name: bench 2, shape: { rect: [40, 23.5, 1.8, 0.5] } }
  - { name: statue, shape: { rect: [58, 9, 1, 1] } }
  - { name: bench 3, shape: { rect: [57.6, 5, 1.8, 0.5] } }
  - { name: road, kind: exit, shape: { rect: [67.5, 19, 0.5, 4] } }
