# Backtracking: counts the ways to place eight queens, N times.
        .data
column: .space  8
rising: .space  16
falling: .space  16
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
round:  li      $a0, 0
        jal     place
        addu    $s1, $s1, $v0
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

# The number of ways to fill the rows from $a0 on.
place:  blt     $a0, 8, search
        li      $v0, 1
        jr      $ra
search: addi    $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        sw      $s2, 12($sp)
        move    $s0, $a0
        li      $s1, 0
        li      $s2, 0
try:    lb      $t0, column($s1)
        bnez    $t0, next
        add     $t1, $s0, $s1
        lb      $t0, rising($t1)
        bnez    $t0, next
        sub     $t2, $s0, $s1
        addi    $t2, $t2, 7
        lb      $t0, falling($t2)
        bnez    $t0, next
        li      $t0, 1
        sb      $t0, column($s1)
        sb      $t0, rising($t1)
        sb      $t0, falling($t2)
        addi    $a0, $s0, 1
        jal     place
        add     $s2, $s2, $v0
        add     $t1, $s0, $s1
        sub     $t2, $s0, $s1
        addi    $t2, $t2, 7
        sb      $zero, column($s1)
        sb      $zero, rising($t1)
        sb      $zero, falling($t2)
next:   addi    $s1, $s1, 1
        blt     $s1, 8, try
        move    $v0, $s2
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        lw      $s2, 12($sp)
        addi    $sp, $sp, 16
        jr      $ra
