format: 1
lines:
  gate: [[6, 0], [6, 4]]
  back: { from: [7, 4], to: [7, 0], floor: ground }
areas:
  middle: { rect: [4, 0, 4, 4] }
  corner: POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))
  later: { shape: { rect: [2, 0, 6, 4] }, floor: ground, from: 2 s, until: 8 s }
