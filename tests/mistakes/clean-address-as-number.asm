# No finding: a number that equals a label's address is not made from that label.
        .data
first:  .word   0
base:   .word   0x10010000
        .text
main:   lw      $t0, base
        sw      $zero, 64($t0)
        li      $v0, 10
        syscall
