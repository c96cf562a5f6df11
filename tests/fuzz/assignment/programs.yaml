name: T
due: 2025-03-01 23:59
time_zone: Europe/Oslo
late: [90%, 0.5]
options: {check: true, memory: Default, delay_slots: false}
x-a: &a {points: 2, stdin: [1, 0], hidden: true}
tests:
  - {<<: *a, stdout: {regex: '^1.$'}, exit: 0}
  - {stdin: "0", stdout: {numbers: [0, 1.5], tolerance: 1%}, stderr: {file: e}, writes: {o: {exact: x}}}
  - {args: [a], files: {i: x}, random: [1], dialogue: [send: 1, expect: 1, reject: 2, type: "0\n", stop]}
  - {judge: [j.asm, 1], compare: [ignore-case, ignore-whitespace]}
rules: [{forbid: [div, pseudo], deduct: 5%}, {require_syscalls: [1, exit], dealbreaker: true}]
