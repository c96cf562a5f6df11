# The main program has no exit.
main:   li      $a0, 1
        li      $v0, 1
        syscall                         # <- fall-through
