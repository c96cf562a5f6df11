# Pointers and recursion: builds a search tree of 1000 keys and walks it, N times.
        .data
free:   .word   0
nodes:  .space  12000                   # each is a key, a left child and a right child
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
        li      $s2, 12345
        li      $s3, 1103515245
round:  la      $t0, nodes
        sw      $t0, free
        li      $s5, 0
        li      $s6, 1000
grow:   mul     $s2, $s2, $s3
        addiu   $s2, $s2, 12345
        move    $a0, $s5
        srl     $a1, $s2, 16
        jal     insert
        move    $s5, $v0
        addi    $s6, $s6, -1
        bnez    $s6, grow
        move    $a0, $s5
        li      $a1, 1
        jal     weigh
        addu    $s1, $s1, $v0
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

# Puts the key $a1 in the tree at $a0, and returns the tree.
insert: bnez    $a0, descend
        lw      $v0, free
        addi    $t0, $v0, 12
        sw      $t0, free
        sw      $a1, 0($v0)
        sw      $zero, 4($v0)
        sw      $zero, 8($v0)
        jr      $ra
descend:
        addi    $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $a0, 4($sp)
        lw      $t0, 0($a0)
        bge     $a1, $t0, right
        lw      $a0, 4($a0)
        jal     insert
        lw      $a0, 4($sp)
        sw      $v0, 4($a0)
        j       inserted
right:  lw      $a0, 8($a0)
        jal     insert
        lw      $a0, 4($sp)
        sw      $v0, 8($a0)
inserted:
        move    $v0, $a0
        lw      $ra, 0($sp)
        addi    $sp, $sp, 8
        jr      $ra

# The sum of each key times its depth, in the tree at $a0 whose own depth is $a1.
weigh:  li      $v0, 0
        beqz    $a0, weighed
        addi    $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        sw      $s2, 12($sp)
        move    $s0, $a0
        addi    $s1, $a1, 1
        lw      $t0, 0($s0)
        mul     $s2, $t0, $a1
        lw      $a0, 4($s0)
        move    $a1, $s1
        jal     weigh
        addu    $s2, $s2, $v0
        lw      $a0, 8($s0)
        move    $a1, $s1
        jal     weigh
        addu    $v0, $s2, $v0
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        lw      $s2, 12($sp)
        addi    $sp, $sp, 16
weighed:
        jr      $ra
