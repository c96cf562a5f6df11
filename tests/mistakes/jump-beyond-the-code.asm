# A computed jump lands past the last instruction, which MARS takes for an exit.
main:   la      $t0, cases
        addi    $t0, $t0, 64
        jr      $t0                     # <- fall-through
cases:  li      $v0, 10
        syscall
