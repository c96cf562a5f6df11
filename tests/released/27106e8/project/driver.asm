        .globl  main
main:   jal     double
        addiu   $a0, $zero, 21
        addu    $a0, $v0, $zero
        addiu   $v0, $zero, 1
        syscall
        addiu   $v0, $zero, 10
        syscall
