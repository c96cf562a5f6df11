# The tests that you can run yourself. Open this folder in phobos.html or in VS Code, or run
# 'phobos test' in it. Grading uses the teacher's copy, so changes here do not count.
name: Secrets
rules: [{name: Keep it simple, forbid: [mul], deduct: 1}]
handout: {version: 1, hidden_tests: 4, hidden_points: 4}
types: {pair: {a: word, b: word}}
tests:
- name: reads a file
  points: 1
  seed: 1
  stdin: a.txt
  stdout: "one\r\ntwo\n"
  exit: 9
  files: {a.txt: {file: tests/data/open.txt}}
- name: reads bytes
  points: 1
  seed: 1
  stdin: c.txt
  files: {c.txt: {file: tests/data/latin.txt}}
  stdout: {latin1: "café\0\N"}
- name: triple, case 1
  points: 1
  call: triple
  args: [5]
  seed: 1
  budget: 6
  returns: 15
- name: triple, case 4
  points: 1
  call: triple
  args: [7, {pair: [1, 2], after: {pair: {a: 1, b: 2}}}]
  returns: 21
  seed: 1
  budget: 6
- name: a few colours
  points: 1
  call: paint
  seed: 1
  args: [5]
  screen:
  - at: [0, 0]
    rows: |
      .abcd...........
      ................
      ................
      ................
      ................
      ................
      ................
      ................
    colours: {a: 0x000001, b: 0x000002, c: 0x000003, d: 0x000004}
  bitmap: {size: 128x64, unit: 8x8, base: 0x10008000}
- name: many colours
  points: 1
  call: paint
  seed: 1
  args: [128]
  screen:
  - at: [0, 0]
    rows: ".abcdefghijklmno\npqrstuvwxyzABCDE\n"
    colours:
      a: 0x000001
      b: 0x000002
      c: 0x000003
      d: 0x000004
      e: 0x000005
      f: 0x000006
      g: 0x000007
      h: 0x000008
      i: 0x000009
      j: 0x00000a
      k: 0x00000b
      l: 0x00000c
      m: 0x00000d
      n: 0x00000e
      o: 0x00000f
      p: 0x000010
      q: 0x000011
      r: 0x000012
      s: 0x000013
      t: 0x000014
      u: 0x000015
      v: 0x000016
      w: 0x000017
      x: 0x000018
      y: 0x000019
      z: 0x00001a
      A: 0x00001b
      B: 0x00001c
      C: 0x00001d
      D: 0x00001e
      E: 0x00001f
  - at: [0, 2]
    rows: "abcdefghijklmnop\nqrstuvwxyzABCDEF\n"
    colours:
      a: 0x000020
      b: 0x000021
      c: 0x000022
      d: 0x000023
      e: 0x000024
      f: 0x000025
      g: 0x000026
      h: 0x000027
      i: 0x000028
      j: 0x000029
      k: 0x00002a
      l: 0x00002b
      m: 0x00002c
      n: 0x00002d
      o: 0x00002e
      p: 0x00002f
      q: 0x000030
      r: 0x000031
      s: 0x000032
      t: 0x000033
      u: 0x000034
      v: 0x000035
      w: 0x000036
      x: 0x000037
      y: 0x000038
      z: 0x000039
      A: 0x00003a
      B: 0x00003b
      C: 0x00003c
      D: 0x00003d
      E: 0x00003e
      F: 0x00003f
  - at: [0, 4]
    rows: "abcdefghijklmnop\nqrstuvwxyzABCDEF\n"
    colours:
      a: 0x000040
      b: 0x000041
      c: 0x000042
      d: 0x000043
      e: 0x000044
      f: 0x000045
      g: 0x000046
      h: 0x000047
      i: 0x000048
      j: 0x000049
      k: 0x00004a
      l: 0x00004b
      m: 0x00004c
      n: 0x00004d
      o: 0x00004e
      p: 0x00004f
      q: 0x000050
      r: 0x000051
      s: 0x000052
      t: 0x000053
      u: 0x000054
      v: 0x000055
      w: 0x000056
      x: 0x000057
      y: 0x000058
      z: 0x000059
      A: 0x00005a
      B: 0x00005b
      C: 0x00005c
      D: 0x00005d
      E: 0x00005e
      F: 0x00005f
  - at: [0, 6]
    rows: "abcdefghijklmnop\nqrstuvwxyzABCDEF\n"
    colours:
      a: 0x000060
      b: 0x000061
      c: 0x000062
      d: 0x000063
      e: 0x000064
      f: 0x000065
      g: 0x000066
      h: 0x000067
      i: 0x000068
      j: 0x000069
      k: 0x00006a
      l: 0x00006b
      m: 0x00006c
      n: 0x00006d
      o: 0x00006e
      p: 0x00006f
      q: 0x000070
      r: 0x000071
      s: 0x000072
      t: 0x000073
      u: 0x000074
      v: 0x000075
      w: 0x000076
      x: 0x000077
      y: 0x000078
      z: 0x000079
      A: 0x00007a
      B: 0x00007b
      C: 0x00007c
      D: 0x00007d
      E: 0x00007e
      F: 0x00007f
  bitmap: {size: 128x64, unit: 8x8, base: 0x10008000}

# By these checksums, phobos knows what a newer handout may replace.
# 65a123d1f02bf98e assignment.yaml
# f639e0b78652472f tests/data/open.txt
# 1e0e0c8786d5165f tests/data/latin.txt
# 457e3b2ae2726634 starter.asm
