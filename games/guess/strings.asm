# Comparing strings and reading numbers from them. Strings end in a zero byte.

.include "system.inc"

.eqv RADIX              10
.eqv LARGEST_INT        0x7fffffff

        .text
        .globl  string_equals, string_after_prefix, string_to_int

# string_equals: compares two strings.
#   in:  $a0, $a1 = the strings
#   out: $v0 = TRUE if they are the same
string_equals:
        lbu     $t0, 0($a0)
        lbu     $t1, 0($a1)
        addiu   $a0, $a0, 1
        addiu   $a1, $a1, 1
        bne     $t0, $t1, equals_return
        bnez    $t0, string_equals
equals_return:
        seq     $v0, $t0, $t1
        jr      $ra

# string_after_prefix: steps over a prefix.
#   in:  $a0 = the string, $a1 = the prefix
#   out: $v0 = the rest of the string, or 0 if it starts otherwise
string_after_prefix:
        move    $v0, $a0
prefix_next:
        lbu     $t1, 0($a1)
        beqz    $t1, prefix_return
        lbu     $t0, 0($v0)
        addiu   $v0, $v0, 1
        addiu   $a1, $a1, 1
        beq     $t0, $t1, prefix_next
        li      $v0, 0
prefix_return:
        jr      $ra

# string_to_int: reads a decimal integer, which may have spaces around it.
#   in:  $a0 = the string
#   out: $v0 = the integer
#        $v1 = TRUE if the string held an integer that fits 32 bits, and no more
string_to_int:
        li      $v0, 0
        li      $v1, FALSE
int_leading:
        lbu     $t0, 0($a0)
        addiu   $a0, $a0, 1
        beq     $t0, ' ', int_leading
        seq     $t1, $t0, '-'           # 1 if negative
        addu    $a0, $a0, $t1
        addiu   $a0, $a0, -1
        move    $t2, $a0                # where the digits start
        addiu   $t3, $t1, LARGEST_INT   # the largest magnitude, unsigned
        divu    $t4, $t3, RADIX         # the largest that may gain a digit
int_digit:
        lbu     $t0, 0($a0)
        subiu   $t0, $t0, '0'
        bgeu    $t0, RADIX, int_end
        bgtu    $v0, $t4, int_return
        mul     $v0, $v0, RADIX
        addu    $v0, $v0, $t0
        bgtu    $v0, $t3, int_return
        addiu   $a0, $a0, 1
        j       int_digit
int_end:
        beq     $a0, $t2, int_return
int_trailing:
        lbu     $t0, 0($a0)
        addiu   $a0, $a0, 1
        beq     $t0, ' ', int_trailing
        seq     $v1, $t0, $zero
        beqz    $t1, int_return
        negu    $v0, $v0
int_return:
        jr      $ra
