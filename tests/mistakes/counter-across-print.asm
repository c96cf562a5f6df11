# A loop keeps its counter in a register that a helper uses.
main:   li      $a0, 0
loop:   jal     newline
        addi    $a0, $a0, 1             # <- stale-register
        blt     $a0, 3, loop
        li      $v0, 10
        syscall
newline:
        li      $a0, '\n'
        li      $v0, 11
        syscall
        jr      $ra
