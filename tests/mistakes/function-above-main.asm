# The program starts in a function.
seven:  li      $v0, 7
        jr      $ra                     # <- bad-jump
main:   jal     seven
        li      $v0, 10
        syscall
