name: Shapes
reference: s.asm
junk_memory: true
defaults: {files: {a: b}, points: 2}
types:
  node: {value: word, next: node*}
  bead: {value: half, prev: back, next: ring}
  tree: {key: char, kids: "tree*[2]", up: back, name: string}
  row: "node*[]"
  box: {tag: "char[3]", size: double, items: "string[]", first: node}
  loop: loop*
sections:
  - name: S
    points: 9
    tests:
      - call: f
        columns: [args, returns]
        cases:
          - [[{node: [1, {as: b, value: 2}, {value: 3, next: $b}]}], {node: reference}]
          - [[{bead: [1, 2], after: reference}], {bead: [1, {min: 0}]}]
          - [[{tree: [a, [b, null], x]}], {tree: reference}]
          - [[{row: [[1], []], after: reference}], {row: [[any], null]}]
          - [[{box: [ab, 2.5, [p, {address: 1}], 7], after: reference}], {one_of: [0, {min: 1}]}]
          - [[{loop: {label: n}}], {label: n}]
      - let: {p: {space: 8}, k: 3}
        set: {n: {node: [4, 5]}}
        calls:
          - {call: f, args: [$p+4], as: q, set: {$t0: 1}, stdout: reference}
          - {call: f, args: [[$q, $k]], returns: {words: reference, size: 8}, memory: {$q: [0]}}
        memory: {n: {node: reference}}
        budget: 2x
rules: [{calls: f, in: main, deduct: 0}, {no_data: true, deduct: 1}, {header: a, deduct: 1}]
