# A function has a label and no code.
main:   jal     work                    # <- fall-through
        li      $v0, 10
        syscall
work:
