# Single precision in memory: smooths 1000 samples with a filter of eight taps, N times.
        .data
taps:   .float  0.03125, 0.09375, 0.15625, 0.21875, 0.21875, 0.15625, 0.09375, 0.03125
samples: .space  4032
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
        li      $s2, 12345
        li      $s3, 1103515245
round:  li      $t0, 0
fill:   mul     $s2, $s2, $s3
        addiu   $s2, $s2, 12345
        srl     $t1, $s2, 20
        mtc1    $t1, $f0
        cvt.s.w $f0, $f0
        s.s     $f0, samples($t0)
        addi    $t0, $t0, 4
        blt     $t0, 4032, fill
        la      $t0, samples
        li      $t1, 1000
sample: mtc1    $zero, $f4
        la      $t2, taps
        move    $t3, $t0
        li      $t4, 8
tap:    lwc1    $f0, 0($t2)
        lwc1    $f2, 0($t3)
        mul.s   $f0, $f0, $f2
        add.s   $f4, $f4, $f0
        addi    $t2, $t2, 4
        addi    $t3, $t3, 4
        addi    $t4, $t4, -1
        bnez    $t4, tap
        swc1    $f4, 0($t0)
        trunc.w.s $f4, $f4
        mfc1    $t2, $f4
        addu    $s1, $s1, $t2
        addi    $t0, $t0, 4
        addi    $t1, $t1, -1
        bnez    $t1, sample
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
