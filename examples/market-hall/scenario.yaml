# A covered market at lunchtime, which is what the studio opens on. Nothing here says who goes where.
#   throngway run examples/market-hall/scenario.yaml
format: 1
name: Market hall
starts: '12:00'
duration: 30 min
world: hall.yaml
crowds:
  - name: lunch crowd
    profile: lunch-crowd.yaml
    socket:
      spawn:
        - { area: { rect: [1.5, 8.5, 2, 4] }, rate: 13/min, arrivals: poisson }
        - { area: { rect: [32.5, 8.5, 2, 4] }, rate: 11/min, arrivals: poisson }
