name: Console
reference: solution.asm
options: {check: true}
due: 2025-03-01
time_zone: "+05:30"
late: 80%
max_output: 200
max_memory: 1048576
max_steps: 5000
x-given: &given {stdin: [2, 3], args: [in.txt], files: {in.txt: "copy me\n"}, random: [14]}

tests:
  - {<<: *given, name: as the reference}
  - {<<: *given, name: from a file, stdout: {file: expected.txt}, compare: exact}
  - {<<: *given, name: loosely, stdout: "TWO  numbers:\nsum 5\nDIE 2", compare: [ignore-whitespace, ignore-case]}
  - {<<: *given, name: contains, stdout: {contains: Sum 5}}
  - {<<: *given, name: numbers, stdout: {numbers: [5.1, 2]}, tolerance: 0.2}
  - {<<: *given, name: last numbers, stdout: {last_numbers: [2]}}
  - {<<: *given, name: an expression, stdout: {regex: '^Sum \d+$'}, hidden: true}
  - {<<: *given, name: a file and a status, writes: {out.txt: "copy me\n"}, stderr: "", exit: 5}
  - name: a dialogue
    args: [in.txt]
    files: {in.txt: ""}
    dialogue:
      - expect: Two numbers
      - reject: Sum
      - send: 20
      - type: "22\n"
      - expect: {regex: 'Sum 42\b'}
      - stop
  - {name: a judge in MIPS, args: [in.txt], files: {in.txt: ""}, judge: [judge.asm]}
  - {name: a judge that is a command, args: [in.txt], files: {in.txt: ""}, judge: [sh, judge.sh, "8"]}

rules:
  - {require: [addu], deduct: 1}
  - {require_syscalls: [42], dealbreaker: true}
  - {forbid_syscalls: [sbrk], deduct: 5%}
