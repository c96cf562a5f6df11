# No finding: the frame is popped, and an argument is set, in delay slots.
# options: --delay-slots
main:   jal     work
        li      $s0, 4
        li      $v0, 10
        syscall
work:   addi    $sp, $sp, -4
        sw      $s0, 0($sp)
        addi    $s0, $s0, 1
        lw      $s0, 0($sp)
        jr      $ra
        addi    $sp, $sp, 4
