name: T
sections:
  - name: A
    reference: r.asm
    sources: s.asm
    tests:
      - {call: f, args: [abc, 2.5, {double: 1}, {label: n}], returns: {string: reference}, budget: 2x}
      - {call: f, args: [{halves: [1], after: reference}, {space: 4, after: ""}, 3, 4, 5]}
  - name: B
    includes: [m.inc]
    convention: 10%
    tests:
      - {call: f, set: {n+4: {byte: 1}, $f2: 1}, registers: {$f2: 1}, memory: {n: {floats: [1]}}}
      - {call: f, args: [{bytes: [a, 2], size: 9}], returns: {words: [1]}, stack_offset: 0}
