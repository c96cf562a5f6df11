# An .extern of more than 8 bytes reserves nothing, and only declares a name.
        .extern table 12
        .extern small 4
        .data
        .globl  table
table:  .word   5, 6, 7
        .text
main:   lw      $a0, table
        jal     show
        la      $a0, small
        jal     show
        li      $v0, 10
        syscall
