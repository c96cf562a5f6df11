# The guessing game, as a student would write it: read two limits, pick a number between them with
# the random syscall, and say "too high", "too low" or "correct" until it is guessed.
name: Guessing game
reference: solution.asm
compare: ignore-case
max_steps: 100000

tests:
  # The random syscall returns 41 here, so with the limits 1 and 100 the secret is 42.
  - name: hints
    points: 4
    random: [41]
    dialogue:
      - send: 1
      - send: 100
      - send: 50
      - expect: too high
      - reject: too low
      - send: 25
      - expect: too low
      - reject: too high
      - send: 42
      - expect: {contains_words: correct}

  - name: the upper limit can be the secret
    points: 2
    random: [9]
    stdin: [1, 10, 10]
    stdout: {contains_words: correct}

  # The judge does not know the secret. It halves the range, and so catches a hint that lies.
  - name: a judge plays from 1 to 1000
    points: 2
    seed: 1
    judge: [judge.asm]

  - name: a judge plays again
    hidden: true
    points: 2
    seed: 2
    judge: [judge.asm]

rules:
  - name: the secret must be random
    require_syscalls: [random_range]
    dealbreaker: true
