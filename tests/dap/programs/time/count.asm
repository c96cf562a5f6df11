# Prints a dot for each of 100,000 rounds.
main:   li   $t0, 100000
        li   $a0, '.'
        li   $v0, 11
again:  syscall
        addi $t0, $t0, -1
        bnez $t0, again         # @loop
        li   $a0, 3
        li   $v0, 17
        syscall
