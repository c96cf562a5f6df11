# The address of a table entry is jumped to, not its contents.
        .data
table:  .word   case
        .text
main:   la      $t0, table
        jr      $t0                     # <- bad-jump
case:   li      $v0, 10
        syscall
