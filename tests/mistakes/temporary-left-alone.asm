# Strictly, any call spoils a temporary.
# options: --check-strict
main:   li      $t0, 3
        jal     work
        addi    $a0, $t0, 1             # <- stale-register
        li      $v0, 10
        syscall
work:   jr      $ra
