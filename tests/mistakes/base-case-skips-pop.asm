# The base case returns without popping its frame.
main:   li      $a0, 0
        jal     count
        li      $v0, 10
        syscall
count:  addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        bnez    $a0, again
        jr      $ra                     # <- stack-pointer
again:  addi    $a0, $a0, -1
        jal     count
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra
