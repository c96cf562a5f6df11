# Conversions, division and calls: compares Newton's square roots of 1 to 500 with sqrt.d, N times.
        .data
half:   .double 0.5
close:  .double 0.001
scale:  .double 1000000.0
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
round:  li      $s2, 500
number: mtc1    $s2, $f12
        cvt.d.w $f12, $f12
        jal     newton
        sqrt.d  $f2, $f12
        sub.d   $f2, $f0, $f2
        l.d     $f4, scale
        mul.d   $f2, $f2, $f4
        add.d   $f2, $f2, $f0
        cvt.s.d $f2, $f2
        trunc.w.s $f2, $f2
        mfc1    $t0, $f2
        addu    $s1, $s1, $t0
        addi    $s2, $s2, -1
        bnez    $s2, number
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

newton: mov.d   $f0, $f12
        l.d     $f8, half
        l.d     $f10, close
improve:
        div.d   $f4, $f12, $f0
        add.d   $f0, $f0, $f4
        mul.d   $f0, $f0, $f8
        mul.d   $f4, $f0, $f0
        sub.d   $f4, $f4, $f12
        abs.d   $f4, $f4
        c.lt.d  $f4, $f10
        bc1f    improve
        jr      $ra
