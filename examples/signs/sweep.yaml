# The arcade with a blank plate and with a pictogram, each in plain sight and hidden.
#   throngway sweep examples/signs/sweep.yaml --out out/signs
format: 1
name: Does the sign help?
scenario: scenario.yaml
seeds: 5
vary:
  world.objects.sign.kind: [notice, toilet sign]
  world.objects.sign.at.0: [8, 10.6] # before the pillar, and behind it
