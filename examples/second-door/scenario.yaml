# A hall whose audience leaves at once. sweep.yaml asks what unlocking its side door is worth.
#   throngway run examples/second-door/scenario.yaml
format: 1
name: Hall
duration: 10 min
world:
  walkable: { rect: [0, 0, 20, 12] }
  obstacles:
    - rect: [16, 0, 0.3, 2]
    - rect: [16, 3, 0.3, 5]
    - rect: [16, 9.2, 0.3, 2.8]
  objects:
    - { name: side door, kind: door, shape: { rect: [16, 2, 0.3, 1] }, attributes: { open: false } }
    - { name: street, kind: exit, shape: { rect: [19, 0, 1, 12] } }
crowds:
  - name: audience
    profile: walkers
    socket:
      spawn:
        - { area: { rect: [1, 1, 14, 10] }, count: 100 }
