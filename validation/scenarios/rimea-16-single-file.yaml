# After RiMEA test 16: single file on a ring 40 m long and 0.5 m wide, here at 1.1 people a metre.
# Stepping into a quarter of the ring sends a walker on to the next quarter.
format: 1
name: Single file on a ring
duration: 90 s
world:
  walkable: { circle: [0, 0, 6.616] }
  obstacles: [{ circle: [0, 0, 6.116] }]
  kinds:
    quarter:
      services:
        pass:
          where: inside
          slots: unlimited
          takes: 0
          requires: target == self.number
          effects: [target = self.following, quarters += 1]
  areas:
    first: { kind: quarter, shape: { rect: [0, 0, 7, 7] }, attributes: { number: 1, following: 2 } }
    second: { kind: quarter, shape: { rect: [-7, 0, 7, 7] }, attributes: { number: 2, following: 3 } }
    third: { kind: quarter, shape: { rect: [-7, -7, 7, 7] }, attributes: { number: 3, following: 4 } }
    fourth: { kind: quarter, shape: { rect: [0, -7, 7, 7] }, attributes: { number: 4, following: 1 } }
crowds:
  - name: walkers
    profile:
      extends: walkers
      ambitions:
        leave: false
        walk on: { want: quarters += 1, once: false }
    socket:
      spawn:
        - { area: first, count: 11, attributes: { target: 2 } }
        - { area: second, count: 11, attributes: { target: 3 } }
        - { area: third, count: 11, attributes: { target: 4 } }
        - { area: fourth, count: 11, attributes: { target: 1 } }
measures:
  areas:
    ring: { shape: { rect: [-7, -7, 14, 14] }, from: 30 s }
