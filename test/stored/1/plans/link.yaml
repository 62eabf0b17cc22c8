# Imported from "offices.dxf".

format: 1
plan:
  file: offices.dxf
  walls: [Wall*]
  walkable: [Ground]
  ignore: [Names]
  entrances: [[1, 9]]
  exits: [[15, 1, ground]]
  asDrawn: true
  scale: 1
objects: []
# Importing again replaces this file only while it is unchanged: 9c22b860696c8fb3
