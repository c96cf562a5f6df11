# The tests of arrays.asm. Each calls a function, and checks what it gives back.
name: Homework
max_steps: 10000

sections:
  - name: sum
    tests:
      - {name: sum of three, call: sum, args: [[1, 2, 3], 3], returns: 6}
      - {name: sum of none, call: sum, args: [{words: []}, 0], returns: 0}

  - name: largest
    tests:
      - {name: largest in the middle, points: 2, call: largest, args: [[4, 9, 2], 3], returns: 9}
      - {name: largest of negatives, points: 2, call: largest, args: [[-7, -3, -5], 3], returns: -3}

  - name: negate
    tests:
      - name: negate three
        points: 4
        call: negate
        args: [{words: [1, -2, 3], after: [-1, 2, -3]}, 3]

rules:
  - {name: Negate without multiplying, forbid: [mul, mult], in: negate, deduct: 1}
