version: 1
name: Functions
reference: solution.asm
due: 2025-03-01 23:59
time_zone: America/Chicago
late: [90%, 50%]
grace_minutes: 10
seed: 7
max_steps: 2000
x-sum: &sum {call: sum, points: 2}

sections:
  - name: Arrays
    convention: 25%
    over_budget: fail
    tests:
      - {<<: *sum, name: three numbers, args: [[1, 2, 3], 3], returns: 6}
      - {<<: *sum, name: quickly, args: [{words: [-1, 0x10, 0b11]}, 3], budget: 1.5x}
      - name: upper case
        call: upper
        args: [{string: abc, size: 8, after: ABC}]
        convention: fail
      - name: a global
        hidden: true
        call: tick
        set: {ticks: 41, $t9: {char: a}}
        memory: {ticks: 42}
        registers: {$v1: 97}
    rules:
      - {name: no multiplying, forbid: [mul, mult], in: sum, deduct: 1}
      - {no_recursion: sum, deduct: 50%}
  - name: Other arguments
    junk: false
    stack_offset: 0
    tests:
      - {name: a double, call: twice, args: [{double: 1.25}], returns: {double: reference}, tolerance: 1%}
      - {name: on the stack, call: fifth, args: [1, {byte: 2}, {half: 3}, {space: 4}, 5], returns: 5}
      - {name: factorial, points: 1.5, call: factorial, args: [5], returns: 120}
    rules:
      - {recursion: factorial, dealbreaker: true}

rules:
  - {files: [hw.asm], deduct: 0.5}
  - {labels: [sum, upper], deduct: 1}
  - {comments: 5%, deduct: 10%}
