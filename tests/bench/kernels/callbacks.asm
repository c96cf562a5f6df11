# Calls through pointers: maps and folds 500 words with each of four functions, N times.
        .data
mappers: .word   triple, scramble, square, negate
folders: .word   plus, larger, mix, smaller
array:  .space  2000
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
round:  li      $s2, 0
each:   la      $a0, array
        li      $a1, 500
        lw      $a2, mappers($s2)
        jal     map
        la      $a0, array
        li      $a1, 500
        lw      $a2, folders($s2)
        jal     fold
        addu    $s1, $s1, $v0
        addi    $s2, $s2, 4
        blt     $s2, 16, each
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

# Replaces each of the $a1 words at $a0 with what $a2 makes of it, and adds how many are left.
map:    addi    $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        sw      $s2, 12($sp)
        move    $s0, $a0
        move    $s1, $a1
        move    $s2, $a2
mapping:
        lw      $a0, 0($s0)
        jalr    $s2
        addu    $v0, $v0, $s1
        sw      $v0, 0($s0)
        addi    $s0, $s0, 4
        addi    $s1, $s1, -1
        bnez    $s1, mapping
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        lw      $s2, 12($sp)
        addi    $sp, $sp, 16
        jr      $ra

# Combines the $a1 words at $a0 by the function $a2.
fold:   addi    $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        sw      $s2, 12($sp)
        move    $s0, $a0
        move    $s1, $a1
        move    $s2, $a2
        li      $v0, 0
folding:
        move    $a0, $v0
        lw      $a1, 0($s0)
        jalr    $s2
        addi    $s0, $s0, 4
        addi    $s1, $s1, -1
        bnez    $s1, folding
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        lw      $s2, 12($sp)
        addi    $sp, $sp, 16
        jr      $ra

triple: sll     $v0, $a0, 1
        addu    $v0, $v0, $a0
        jr      $ra
scramble:
        srl     $v0, $a0, 7
        xor     $v0, $v0, $a0
        jr      $ra
square: mul     $v0, $a0, $a0
        jr      $ra
negate: subu    $v0, $zero, $a0
        jr      $ra
plus:   addu    $v0, $a0, $a1
        jr      $ra
mix:    sll     $v0, $a0, 1
        xor     $v0, $v0, $a1
        jr      $ra
larger: move    $v0, $a0
        bge     $a0, $a1, chosen
        move    $v0, $a1
        jr      $ra
smaller:
        move    $v0, $a0
        ble     $a0, $a1, chosen
        move    $v0, $a1
chosen: jr      $ra
