# Three frames, each of some work and a sleep.
main:   li   $s0, 3
frame:  li   $t0, 100
work:   addi $t0, $t0, -1
        bnez $t0, work
        li   $a0, 2
        li   $v0, 32
        syscall
        addi $s0, $s0, -1
        bnez $s0, frame
