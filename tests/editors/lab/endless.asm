# Prints the alphabet for ever.
        .data
line:   .asciiz "abcdefghijklmnopqrstuvwxyz\n"

        .text
main:   la      $a0, line
        li      $v0, 4
        syscall
        j       main
