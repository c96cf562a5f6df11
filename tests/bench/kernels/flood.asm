# Recursion thousands of calls deep: flood-fills a 62x62 room, N times.
        .data
grid:   .space  4096
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
round:  li      $t0, 1
row:    li      $t1, 1
cell:   sll     $t2, $t0, 6
        add     $t2, $t2, $t1
        li      $t3, 1
        sb      $t3, grid($t2)
        addi    $t1, $t1, 1
        blt     $t1, 63, cell
        addi    $t0, $t0, 1
        blt     $t0, 63, row
        li      $a0, 31
        li      $a1, 31
        jal     flood
        addu    $s1, $s1, $v0
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

# Clears the cells that can be reached from row $a0 and column $a1, and counts them.
flood:  addi    $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        sw      $s2, 12($sp)
        li      $s2, 0
        sll     $t0, $a0, 6
        add     $t0, $t0, $a1
        lb      $t1, grid($t0)
        beqz    $t1, done
        sb      $zero, grid($t0)
        move    $s0, $a0
        move    $s1, $a1
        addi    $a0, $s0, 1
        jal     flood
        addi    $s2, $v0, 1
        addi    $a0, $s0, -1
        move    $a1, $s1
        jal     flood
        add     $s2, $s2, $v0
        move    $a0, $s0
        addi    $a1, $s1, 1
        jal     flood
        add     $s2, $s2, $v0
        move    $a0, $s0
        addi    $a1, $s1, -1
        jal     flood
        add     $s2, $s2, $v0
done:   move    $v0, $s2
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        lw      $s2, 12($sp)
        addi    $sp, $sp, 16
        jr      $ra
