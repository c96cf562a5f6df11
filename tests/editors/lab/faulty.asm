# Uses a register that was never set, and then loads from between two words.
        .data
values: .word   3, 1, 4

        .text
main:   add     $t1, $t2, 1
        la      $t0, values
        addi    $t0, $t0, 2
        lw      $a0, 0($t0)
        li      $v0, 10
        syscall
