# Dots and Boxes, a project of several files, played to the end by a judge in Python.
name: Dots and Boxes
reference: ../../games/dots
max_steps: 200000000

sections:
  - name: Input
    tests:
      - name: a line cannot be drawn twice
        points: 2
        args: [2x2, easy]
        compare: ignore-case
        dialogue:
          - send: a1t
          - expect: {regex: 'computer plays [ab][12][tblr]'}
          - send: a1t
          - expect: already drawn
          - reject: computer plays
          - stop

  - name: Whole games
    tests:
      - name: 2 by 2
        points: 3
        args: [2x2, easy]
        judge: [python3, judge.py, 2, 2]
      - name: 4 by 3
        points: 3
        args: [4x3, normal]
        judge: [python3, judge.py, 4, 3]
      - name: 8 by 6
        hidden: true
        points: 2
        seed: 7
        args: [8x6, easy]
        judge: [python3, judge.py, 8, 6]

rules:
  - modules: 3
    deduct: 1
  - comments: 10%
    deduct: 1
