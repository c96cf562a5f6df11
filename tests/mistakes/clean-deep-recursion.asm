# No finding: the recursion is deeper than the checks remember.
main:   li      $a0, 300000
        jal     down
        li      $v0, 10
        syscall
down:   beqz    $a0, done
        addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        addi    $a0, $a0, -1
        jal     down
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
done:   jr      $ra
