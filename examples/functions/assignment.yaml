# A function exercise. Each sample submission is named after the verdict that it earns.
name: Functions
reference: solution.asm
max_steps: 100000
max_output: 10000

sections:
  - name: Arrays
    tests:
      - name: sum of three
        points: 2
        call: sum_array
        args: [{words: [1, 2, 3]}, 3]
        returns: 6
      - name: sum of none
        call: sum_array
        args: [{words: []}, 0]
        returns: 0
      - name: sum of negatives
        hidden: true
        call: sum_array
        args: [{words: [-5, -70, -900, 4]}, 4]
        returns: reference
        budget: 2x
      - name: reverse a string
        points: 2
        call: reverse
        args: [{string: stressed, after: desserts}]

  - name: Recursion
    tests:
      - name: 5 factorial
        points: 2
        call: factorial
        args: [5]
        returns: 120
      - name: 12 factorial
        hidden: true
        points: 2
        call: factorial
        args: [12]
    rules:
      - recursion: factorial
        dealbreaker: true

rules:
  - comments: 10%
    deduct: 10%
  - forbid_syscalls: [sbrk]
    deduct: 1
