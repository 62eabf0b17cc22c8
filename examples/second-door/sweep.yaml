# The hall with two sizes of audience, and its side door shut and open.
#   throngway sweep examples/second-door/sweep.yaml --out out/second-door
format: 1
name: What is the side door worth?
scenario: scenario.yaml
seeds: 20
vary:
  crowds.audience.socket.spawn.0.count: [100, 200]
  world.objects.side door.attributes.open: [false, true]
