format: 1
name: More people
scenario: hall.yaml
seeds: [3, 8]
vary:
  crowds.thirsty.socket.spawn.0.count: [2, 4]
  world.kinds.tap.services.drink.takes: 2 s
