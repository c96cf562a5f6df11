# A function is entered with j.
main:   j       work
        li      $v0, 10
        syscall
work:   jr      $ra                     # <- bad-jump
