# Prints each key until it has printed a q.
main:   lw   $t0, 0xffff0000
        andi $t0, $t0, 1
        beqz $t0, main
        lw   $a0, 0xffff0004
        li   $v0, 11
        syscall
        bne  $a0, 'q', main
