# A binary search tree of nodes {key, left, right}, built by a recursive function.
        .data
keys:   .word   50, 30, 70, 80, 20, 60, 40, 65, 10, 0
root:   .word   0
        .text
main:   addi    $sp, $sp, -4
        la      $s0, keys
next:   lw      $a1, ($s0)
        beqz    $a1, done
        sw      $a1, 0($sp)
        lw      $a0, root
        jal     insert                  # @call
        sw      $v0, root
        addi    $s0, $s0, 4
        j       next
done:   li      $v0, 10                 # @built
        syscall

insert: subi    $sp, $sp, 16
        sw      $ra, 12($sp)            # @entered
        sw      $s0, 8($sp)
        sw      $s1, 4($sp)
        move    $s0, $a0
        bnez    $s0, descend
        li      $a0, 12
        li      $v0, 9
        syscall
        sw      $a1, 0($v0)             # @leaf
        j       leave
descend: lw     $t0, 0($s0)
        addi    $s1, $s0, 4
        blt     $a1, $t0, down
        addi    $s1, $s0, 8
down:   lw      $a0, ($s1)
        jal     insert                  # @recurse
        sw      $v0, ($s1)
        move    $v0, $s0
leave:  lw      $s1, 4($sp)
        lw      $s0, 8($sp)
        lw      $ra, 12($sp)
        addi    $sp, $sp, 16
        jr      $ra
