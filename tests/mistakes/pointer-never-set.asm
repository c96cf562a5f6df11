# The fault replaces the warning about the register.
main:   sw      $zero, 0($s0)           # <- bad-address
        li      $v0, 10
        syscall
