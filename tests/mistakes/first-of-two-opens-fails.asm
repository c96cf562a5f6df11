# The input is missing, and so is the folder for the output.
        .data
name:   .asciiz "in.txt"
other:  .asciiz "none/out.txt"
file:   .word   0
        .text
        la      $a0, name
        li      $a1, 0
        li      $v0, 13
        syscall
        sw      $v0, file
        la      $a0, other
        li      $a1, 1
        li      $v0, 13
        syscall
        lw      $a0, file
        la      $a1, name
        li      $a2, 4
        li      $v0, 14
        syscall                         # <- failed-open
        li      $v0, 10
        syscall
