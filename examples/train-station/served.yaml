# The same station with no rules of its own, so that its guided groups wait for clients.
#   throngway serve examples/train-station/served.yaml
#   throngway direct              in a second terminal: try "the greeters go to the fountain", then "sound the alarm"
#   throngway studio              to watch, with Attach to a server
format: 1
name: Train station
duration: 1 h
world: world.yaml
script: groups.script
