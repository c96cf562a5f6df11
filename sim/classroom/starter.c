#include "classroom/starter.h"

static const char assignment[] =
    "# yaml-language-server: $schema=" SCHEMA_FILE "\n"
    "# An assignment for phobos. docs/assignments.md lists every key.\n"
    "name: Sum\n"
    "\n"
    "# Your own solution must pass every test, and supplies what a test leaves out.\n"
    "reference: solution.asm\n"
    "\n"
    "# due: 2030-03-01 23:59\n"
    "# time_zone: America/Chicago\n"
    "# late: [90%, 80%, 70%, 60%, 50%]    # of the score is kept, by day\n"
    "\n"
    "tests:\n"
    "  # A whole program. Comparing the last numbers lets students word their prompts.\n"
    "  - name: three numbers\n"
    "    points: 2\n"
    "    stdin: \"3\\n1\\n2\\n3\\n\"\n"
    "    stdout: {last_numbers: [6]}\n"
    "\n"
    "  # A function. Its arguments go in $a0-$a3, and its result is $v0.\n"
    "  - name: negative numbers\n"
    "    points: 3\n"
    "    call: sum_array\n"
    "    args: [{words: [-1, -2]}, 2]\n"
    "    returns: -3\n"
    "\n"
    "  # Students see only the score of a hidden test. This one expects the reference's result.\n"
    "  - name: empty array\n"
    "    hidden: true\n"
    "    call: sum_array\n"
    "    args: [{words: []}, 0]\n"
    "\n"
    "rules:\n"
    "  - comments: 10%\n"
    "    deduct: 1\n";

#define PROGRAM(first_line_of_sum)                                   \
    "# Reads a count and that many numbers, and prints their sum.\n" \
    "        .data\n"                                                \
    "numbers: .space 400\n"                                          \
    "        .text\n"                                                \
    "main:   li      $v0, 5                  # read the count\n"     \
    "        syscall\n"                                              \
    "        move    $a1, $v0\n"                                     \
    "        li      $t1, 0\n"                                       \
    "read:   beq     $t1, $a1, print\n"                              \
    "        li      $v0, 5\n"                                       \
    "        syscall\n"                                              \
    "        sll     $t2, $t1, 2\n"                                  \
    "        sw      $v0, numbers($t2)\n"                            \
    "        addiu   $t1, $t1, 1\n"                                  \
    "        j       read\n"                                         \
    "print:  la      $a0, numbers\n"                                 \
    "        jal     sum_array\n"                                    \
    "        move    $a0, $v0\n"                                     \
    "        li      $v0, 1                  # print the sum\n"      \
    "        syscall\n"                                              \
    "        li      $v0, 10\n"                                      \
    "        syscall\n"                                              \
    "\n"                                                             \
    "# sum_array: returns the sum of the $a1 words at $a0.\n"        \
    "sum_array:\n" first_line_of_sum "next:   beqz    $a1, done\n"   \
    "        lw      $t0, 0($a0)\n"                                  \
    "        addu    $v0, $v0, $t0\n"                                \
    "        addiu   $a0, $a0, 4\n"                                  \
    "        addiu   $a1, $a1, -1\n"                                 \
    "        j       next\n"                                         \
    "done:   jr      $ra\n"

static const char solution[] = PROGRAM("        li      $v0, 0\n"), mistaken[] = PROGRAM("");

const struct starter_file starter_files[STARTER_FILE_COUNT] = {
    {"assignment.yaml", assignment},
    {"solution.asm", solution},
    {"submissions/correct.asm", solution},
    {"submissions/wrong-answer.asm", mistaken},
};
