format: 1
relations:
  twin: from.type == to.type and from.color == to.color
  rests on: [touch, out, not inside, not behind, direction == direct6, distance < 99, to.width > from.width]
  above: [from.y < to.y, from.x < to.x + 5, from.x > to.x - 5, from.height > 0, from.rotation < 360, not from.inferred]
