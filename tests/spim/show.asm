
# Appended to each program in runs/. Prints $a0 and a newline, and changes only $a0 and $v0.
        .text
show:   li      $v0, 1
        syscall
newline:
        li      $a0, 10
        li      $v0, 11
        syscall
        jr      $ra
