name: "Lab 3: Numbers"
options: {max_steps: 5000}
modules: tests/main.asm
main: main.asm

sections:
  - name: Functions
    tests:
      - {name: twice three, points: 2, call: twice, args: [3], returns: 6}
      - {name: twice four, call: twice, args: [4], returns: 8}
      - {name: second word, call: second, args: [[5, 6]], returns: 6}
  - name: Program
    tests:
      - {name: doubles its input, points: 3, stdin: "21\n", stdout: "Twice: 42"}
      - {name: counts the bytes, call: count_bytes, args: [data.bin], files: {data.bin: {file: tests/data.bin}}, returns: 7}

rules:
  - {name: No addi, forbid: [addi], in: twice, deduct: 1}
