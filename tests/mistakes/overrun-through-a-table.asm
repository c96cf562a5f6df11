# A string in a table of strings has no NUL.
        .data
yes:    .ascii  "yes"
no:     .asciiz "no"
table:  .word   no, yes
        .text
main:   lw      $a0, table+4
        li      $v0, 4
        syscall                         # <- overrun
        li      $v0, 10
        syscall
