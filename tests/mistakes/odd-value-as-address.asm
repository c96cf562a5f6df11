# lw was meant to be la, and the value is not even aligned.
        .data
item:   .word   7
        .text
main:   lw      $t0, item
        lw      $t1, 0($t0)             # <- bad-address
        li      $v0, 10
        syscall
