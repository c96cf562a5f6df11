# The handler still prints, but the simulator does not.
# options: -quiet
main:   lw      $t0, 1($gp)
        li      $v0, 10
        syscall
