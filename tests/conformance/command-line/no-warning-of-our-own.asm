# MARS passes over all of this in silence, so nothing is printed and `we` does not refuse it.
# mars: nc ae1 se2 {}
# mars: nc ae1 se2 we {}
# mars: nc ae1 se2 we me {}
        .eqv    NOTHING
        .extern 5 4
        .data   values
open:   .asciiz "no end
curly:  .asciiz "wrong end”
path:   .asciiz "C:\work"
        .word   4294967297
        li      $t0, 1
        .text
        bc1t    9, next
next:   li      $a0, 4294967303
        li      $v0, 1
        syscall
