# Recursion and indexed arrays: quicksorts 2000 pseudo-random words, N times.
        .data
array:  .space  8000
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
        li      $s2, 12345
        li      $s3, 1103515245
round:  li      $t0, 0
fill:   mul     $s2, $s2, $s3
        addiu   $s2, $s2, 12345
        srl     $t1, $s2, 16
        sw      $t1, array($t0)
        addi    $t0, $t0, 4
        blt     $t0, 8000, fill
        la      $a0, array
        li      $a1, 0
        li      $a2, 1999
        jal     quicksort
        lw      $t0, array+4000
        addu    $s1, $s1, $t0
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

# Sorts the array at $a0, from index $a1 to index $a2.
quicksort:
        addi    $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        sw      $s2, 12($sp)
        bge     $a1, $a2, sorted
        move    $s0, $a1
        move    $s1, $a2
        jal     partition
        move    $s2, $v0
        move    $a1, $s0
        addi    $a2, $s2, -1
        jal     quicksort
        addi    $a1, $s2, 1
        move    $a2, $s1
        jal     quicksort
sorted: lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        lw      $s2, 12($sp)
        addi    $sp, $sp, 16
        jr      $ra

partition:
        addi    $sp, $sp, -20
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        sw      $s2, 12($sp)
        sw      $s3, 16($sp)
        move    $s0, $a1                # where the next small word goes
        move    $s1, $a1
        move    $s2, $a2
        sll     $t0, $a2, 2
        add     $t0, $a0, $t0
        lw      $s3, 0($t0)             # the pivot
scan:   bge     $s1, $s2, scanned
        sll     $t0, $s1, 2
        add     $t0, $a0, $t0
        lw      $t1, 0($t0)
        bge     $t1, $s3, large
        move    $a1, $s0
        move    $a2, $s1
        jal     swap
        addi    $s0, $s0, 1
large:  addi    $s1, $s1, 1
        j       scan
scanned:
        move    $a1, $s0
        move    $a2, $s2
        jal     swap
        move    $v0, $s0
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        lw      $s2, 12($sp)
        lw      $s3, 16($sp)
        addi    $sp, $sp, 20
        jr      $ra

swap:   sll     $t0, $a1, 2
        add     $t0, $a0, $t0
        sll     $t1, $a2, 2
        add     $t1, $a0, $t1
        lw      $t2, 0($t0)
        lw      $t3, 0($t1)
        sw      $t3, 0($t0)
        sw      $t2, 0($t1)
        jr      $ra
