# Division: greatest common divisors and digit sums of 1000 numbers, N times.
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
        li      $s2, 12345
        li      $s3, 1103515245
round:  li      $s4, 1000
number: mul     $s2, $s2, $s3
        addiu   $s2, $s2, 12345
        srl     $s5, $s2, 8
        move    $a0, $s5
        addi    $a1, $s4, 5000
        jal     gcd
        addu    $s1, $s1, $v0
        move    $a0, $s5
        jal     digits
        addu    $s1, $s1, $v0
        addi    $s4, $s4, -1
        bnez    $s4, number
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

gcd:    rem     $t0, $a0, $a1
        move    $a0, $a1
        move    $a1, $t0
        bnez    $a1, gcd
        move    $v0, $a0
        jr      $ra

digits: li      $v0, 0
        li      $t1, 10
digit:  div     $a0, $t1
        mfhi    $t0
        mflo    $a0
        add     $v0, $v0, $t0
        bnez    $a0, digit
        jr      $ra
