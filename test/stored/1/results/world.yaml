# Imported from "strip.wkt".
# Assumed: a unit is 1 m, as is usual
# Assumed: the plan shows no entrance, so 2 were put at (19.6, 0.8), (0.3, 0.8)

format: 1
objects:
  - {name: entrance 1, kind: exit, shape: {rect: [19.3, 0, 0.7, 1.5]}}
  - {name: entrance 2, kind: exit, shape: {rect: [0, 0, 0.7, 1.5]}}
walkable: {rect: [0, 0, 20, 1.5]}
# Importing again replaces this file only while it is unchanged: 523de6da7fac2f2e
