# A loop in main runs up to $a0, in a program that takes no arguments.
main:   li      $t0, 0
loop:   bge     $t0, $a0, done          # <- uninit-register
        addi    $t0, $t0, 1
        j       loop
done:   li      $v0, 10
        syscall
