# No finding: a tail call, a call through a register and a jump table.
        .data
table:  .word   case
        .text
main:   la      $t9, first
        jalr    $t9
        li      $v0, 10
        syscall
first:  j       second
second: lw      $t0, table
        jr      $t0
case:   jr      $ra
