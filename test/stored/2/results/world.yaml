# Imported from "offices.geojson".
# Assumed: x and y are metres east and north of longitude 10, latitude 0
# Assumed: levels are 4 m apart, and what has no level is on level 0
# Assumed: 2 rooms had no way in, so each was given a door
# Assumed: the plan shows no entrance, so 2 were put at (8.0, 18.6), (8.0, 0.3)

format: 1
kinds:
  bench: {modules: [sitting together]}
  restroom: {modules: [toilets, washing]}
objects:
  - {name: entrance 1, kind: exit, shape: {rect: [6.5, 18.3, 3, 0.7]}}
  - {name: entrance 2, kind: exit, shape: {rect: [6.5, 0, 3, 0.7]}}
  - {name: bench 1, kind: bench, at: [4, 6.5]}
  - {name: bench 2, kind: bench, at: [9, 6.5]}
  - {name: bench 3, kind: bench, at: [4, 14.5]}
  - {name: bench 4, kind: bench, at: [9, 14.5]}
areas:
  kitchen: {kind: auto, shape: {rect: [3, 3, 4.999, 5]}, properties: [kitchen]}
  office: {shape: {rect: [7.999, 3, 5.001, 5]}, properties: [office]}
  café: {kind: auto, shape: {rect: [3, 11, 4.999, 5]}, properties: [restaurant]}
  toilets: {kind: restroom, shape: {rect: [7.999, 11, 5.001, 5]}, properties: [toilet], services: {use the toilet: {slots: 10}}}
stairs:
  - {from: {floor: level 0, at: [1.499, 2]}, to: {floor: level 1, at: [1.499, 8]}, width: 2}
lifts:
  - {at: [14.472, 1.106], floors: [level 0, level 1]}
floors:
  level 0:
    elevation: 0
    walkable: {rect: [0, 0, 16, 19]}
    obstacles:
      - [[2.925, 16.075], [4.698, 16.075], [4.698, 15.925], [3.075, 15.925], [3.075, 11.075], [7.924, 11.075], [7.924, 15.925], [6.232, 15.925], [6.232, 16.075], [13.075, 16.075], [13.075, 10.925], [10.1, 10.925], [10.1, 11.075], [12.925, 11.075], [12.925, 15.925], [8.074, 15.925], [8.074, 11.075], [8.9, 11.075], [8.9, 10.925], [2.925, 10.925]]
      - [[2.925, 8.075], [4.698, 8.075], [4.698, 7.925], [3.075, 7.925], [3.075, 3.075], [7.924, 3.075], [7.924, 7.925], [6.232, 7.925], [6.232, 8.075], [13.075, 8.075], [13.075, 2.925], [10.1, 2.925], [10.1, 3.075], [12.925, 3.075], [12.925, 7.925], [8.074, 7.925], [8.074, 3.075], [8.9, 3.075], [8.9, 2.925], [2.925, 2.925]]
  level 1:
    elevation: 4
    walkable: {rect: [0, 0, 16, 19]}
# Throngway seal 2. Importing again replaces this file only while it is unchanged: d2e610c7beea619d
