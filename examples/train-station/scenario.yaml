# The station of "An Architecture to Guide Crowds Using a Rule-Based Behavior System": 80 people, 16 of them guided.
#   throngway run examples/train-station/scenario.yaml     runs the rules with no server
#   throngway serve examples/train-station/served.yaml     leaves them to two clients:
#   throngway direct examples/train-station/travellers.rules
#   throngway direct examples/train-station/greeters.rules
format: 1
name: Train station
duration: 8 min
world: world.yaml
script: groups.script
rules: [travellers.rules, greeters.rules]
