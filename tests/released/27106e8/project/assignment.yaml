name: Project

sections:
  - name: Drawing
    sources: [draw.asm]
    includes: [colours.inc]
    reference: solution/draw.asm
    bitmap: {size: 64x64, unit: 8, base: gp}
    tests:
      - {name: the first frame, keys: "<1 sleep><stop>", screen: reference}
      - name: two keys
        keys: "dd<2 sleeps><stop>"
        screen:
          - {at: [0, 1], size: 8x1, colour: 0}
          - {at: [0, 0], rows: "rrr.?", colours: {r: 0xff0000}}
      - {name: one unit, keys: "d<2 sleeps><stop>", screen: {at: [1, 0], colour: "#ff0000"}}
  - name: With a driver
    hidden: true
    sources: [double.asm]
    modules: [driver.asm]
    main: driver.asm
    options: {delay_slots: true, no_pseudo: true, memory: CompactDataAtZero, werror: true}
    tests:
      - {name: doubles, points: 2, stdout: 42}
    rules:
      - {only: [addu, jr, nop], in: double, deduct: 1}
  - name: As MARS
    sources: [hello.asm]
    options: {mars: true, start_at_main: true}
    tests:
      - {name: starts at main, stdout: {exact: "1"}}
  - name: Another entry
    sources: [hello.asm]
    options: {entry: other, self_modifying: true}
    tests:
      - {name: starts elsewhere, stdout: 2}

rules:
  - {modules: 1, deduct: 1}
