# Imported from "offices.geojson".

format: 1
plan:
  file: offices.geojson
  floors: ["0"]
  origin: [10, 0]
objects: []
# Importing again replaces this file only while it is unchanged: 45423ebb2c200420
