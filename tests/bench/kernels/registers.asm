# Twenty-three live registers: stirs sixteen words, much as ChaCha does, 1000 times, N times.
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
        li      $t0, 1
        li      $t1, 2
        li      $t2, 3
        li      $t3, 4
        li      $t4, 5
        li      $t5, 6
        li      $t6, 7
        li      $t7, 8
        li      $t8, 9
        li      $t9, 10
        li      $s2, 11
        li      $s3, 12
        li      $s4, 13
        li      $s5, 14
        li      $s6, 15
        li      $s7, 16
        li      $a1, 0
        li      $a2, 0
        li      $a3, 0
        li      $v1, 0x9e3779b9
round:  li      $a0, 1000
stir:   addu    $t0, $t0, $t4
        xor     $s4, $s4, $t0
        srl     $v0, $s4, 16
        sll     $s4, $s4, 16
        or      $s4, $s4, $v0
        addu    $t8, $t8, $s4
        xor     $t4, $t4, $t8
        srl     $v0, $t4, 20
        sll     $t4, $t4, 12
        or      $t4, $t4, $v0

        addu    $t1, $t1, $t5
        xor     $s5, $s5, $t1
        srl     $v0, $s5, 16
        sll     $s5, $s5, 16
        or      $s5, $s5, $v0
        addu    $t9, $t9, $s5
        xor     $t5, $t5, $t9
        srl     $v0, $t5, 20
        sll     $t5, $t5, 12
        or      $t5, $t5, $v0

        addu    $t2, $t2, $t6
        xor     $s6, $s6, $t2
        srl     $v0, $s6, 16
        sll     $s6, $s6, 16
        or      $s6, $s6, $v0
        addu    $s2, $s2, $s6
        xor     $t6, $t6, $s2
        srl     $v0, $t6, 20
        sll     $t6, $t6, 12
        or      $t6, $t6, $v0

        addu    $t3, $t3, $t7
        xor     $s7, $s7, $t3
        srl     $v0, $s7, 16
        sll     $s7, $s7, 16
        or      $s7, $s7, $v0
        addu    $s3, $s3, $s7
        xor     $t7, $t7, $s3
        srl     $v0, $t7, 20
        sll     $t7, $t7, 12
        or      $t7, $t7, $v0

        addu    $t0, $t0, $t5
        xor     $s7, $s7, $t0
        srl     $v0, $s7, 16
        sll     $s7, $s7, 16
        or      $s7, $s7, $v0
        addu    $s2, $s2, $s7
        xor     $t5, $t5, $s2
        srl     $v0, $t5, 20
        sll     $t5, $t5, 12
        or      $t5, $t5, $v0

        addu    $t1, $t1, $t6
        xor     $s4, $s4, $t1
        srl     $v0, $s4, 16
        sll     $s4, $s4, 16
        or      $s4, $s4, $v0
        addu    $s3, $s3, $s4
        xor     $t6, $t6, $s3
        srl     $v0, $t6, 20
        sll     $t6, $t6, 12
        or      $t6, $t6, $v0

        addu    $t2, $t2, $t7
        xor     $s5, $s5, $t2
        srl     $v0, $s5, 16
        sll     $s5, $s5, 16
        or      $s5, $s5, $v0
        addu    $t8, $t8, $s5
        xor     $t7, $t7, $t8
        srl     $v0, $t7, 20
        sll     $t7, $t7, 12
        or      $t7, $t7, $v0

        addu    $t3, $t3, $t4
        xor     $s6, $s6, $t3
        srl     $v0, $s6, 16
        sll     $s6, $s6, 16
        or      $s6, $s6, $v0
        addu    $t9, $t9, $s6
        xor     $t4, $t4, $t9
        srl     $v0, $t4, 20
        sll     $t4, $t4, 12
        or      $t4, $t4, $v0

        addu    $a1, $a1, $v1
        xor     $t0, $t0, $a1
        addu    $a2, $a2, $t5
        xor     $a3, $a3, $s7
        addi    $a0, $a0, -1
        bnez    $a0, stir
        addu    $s1, $s1, $a2
        addu    $s1, $s1, $a3
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
