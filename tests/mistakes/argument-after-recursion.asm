# A recursive function needs its argument after the call.
main:   li      $a0, 4
        jal     fact
        li      $v0, 10
        syscall
fact:   li      $v0, 1
        blez    $a0, done
        addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        addi    $a0, $a0, -1
        jal     fact
        mul     $v0, $v0, $a0           # <- stale-register
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
done:   jr      $ra
