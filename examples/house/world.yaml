# A family's house, as rooms and furniture with nothing but names. Its people follow from those.
#   throngway run examples/house/world.yaml
format: 1
walkable: { rect: [0, 0, 15, 10] }
obstacles:
  # The wall between the day rooms and the hall, and that between the hall and the bedrooms.
  - { rect: [0, 4.4, 2.5, 0.15] }
  - { rect: [3.5, 4.4, 5.5, 0.15] }
  - { rect: [10.2, 4.4, 4.8, 0.15] }
  - { rect: [0, 6, 3.6, 0.15] }
  - { rect: [4.5, 6, 1.3, 0.15] }
  - { rect: [6.7, 6, 1.6, 0.15] }
  - { rect: [9.2, 6, 2.6, 0.15] }
  - { rect: [12.7, 6, 2.3, 0.15] }
  # Between the rooms.
  - { rect: [6.5, 0, 0.15, 1.6] }
  - { rect: [6.5, 3, 0.15, 1.4] }
  - { rect: [4.9, 6.15, 0.15, 3.85] }
  - { rect: [7.8, 6.15, 0.15, 3.85] }
  - { rect: [11.3, 6.15, 0.15, 3.85] }
areas:
  kitchen: { rect: [0, 0, 6.5, 4.4] }
  living room: { rect: [6.65, 0, 8.35, 4.4] }
  corridor: { rect: [0, 4.55, 15, 1.45] }
  bedroom 1: { rect: [0, 6.15, 4.9, 3.85] }
  bathroom: { rect: [5.05, 6.15, 2.75, 3.85] }
  bedroom 2: { rect: [7.95, 6.15, 3.35, 3.85] }
  bedroom 3: { rect: [11.45, 6.15, 3.55, 3.85] }
objects:
  - { name: front door, kind: exit, shape: { rect: [14.6, 4.7, 0.4, 1.15] } }
  - { name: refrigerator, shape: { rect: [0, 0, 0.7, 0.7] } }
  - { name: stove, shape: { rect: [1.4, 0, 0.8, 0.6] } }
  - { name: kitchen sink, shape: { rect: [3, 0, 1, 0.6] } }
  - { name: washing machine, shape: { rect: [5.8, 0, 0.6, 0.6] } }
  - { name: dining table, shape: { rect: [3.6, 2.1, 1.6, 0.9] } }
  - { name: chair 1, at: [4, 1.7] }
  - { name: chair 2, at: [4.8, 1.7] }
  - { name: chair 3, at: [4, 3.4] }
  - { name: chair 4, at: [4.8, 3.4] }
  - { name: sofa, shape: { rect: [10.5, 3.5, 2.4, 0.9] }, facing: south }
  - { name: television, shape: { rect: [11, 0, 1.4, 0.3] } }
  - { name: piano, shape: { rect: [14.4, 1.2, 0.6, 1.5] } }
  - { name: bookcase, shape: { rect: [7.5, 0, 1.8, 0.35] } }
  - { name: double bed, shape: { rect: [1, 8, 1.8, 2] } }
  - { name: wardrobe 1, shape: { rect: [4.3, 8, 0.6, 2] } }
  - { name: toilet, shape: { rect: [5.2, 9.35, 0.45, 0.65] } }
  - { name: shower, shape: { rect: [6.9, 9.1, 0.9, 0.9] }, solid: false }
  - { name: washbasin, shape: { rect: [7.35, 7.3, 0.45, 0.6] } }
  - { name: bed 2, shape: { rect: [7.95, 8, 0.9, 2] } }
  - { name: wardrobe 2, shape: { rect: [10.7, 6.4, 0.6, 1.2] } }
  - { name: desk, shape: { rect: [10, 9.4, 1.3, 0.6] } }
  - { name: bed 3, shape: { rect: [14.1, 8, 0.9, 2] } }
  - { name: wardrobe 3, shape: { rect: [11.45, 8.8, 0.6, 1.2] } }
