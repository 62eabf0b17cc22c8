format: 1
plan: { file: offices.dxf, width: 16.2 m }
obstacles: [{ circle: [14.5, 9.5, 0.5] }]
objects:
  - { name: ATM, kind: cash_machine.n.01, at: [1, 6] }
  - { name: Bench, kind: sofa.n.01 }
areas:
  office: { modules: [working] }
