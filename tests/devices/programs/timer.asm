# Prints how many additions ran before each of six timer interrupts. The handler restarts the timer
# after the third, and touches a digit after the fourth, which the timer counts too.
        li      $s7, 0xffff0000
        li      $t0, 1
        sb      $t0, 0x13($s7)
again:  addiu   $s0, $s0, 1
        addiu   $s0, $s0, 1
        addiu   $s0, $s0, 1
        addiu   $s0, $s0, 1
        addiu   $s0, $s0, 1
        addiu   $s0, $s0, 1
        j       again

        .ktext  0x80000180
        move    $a0, $s0
        li      $v0, 1
        syscall
        li      $a0, ' '
        li      $v0, 11
        syscall
        mfc0    $a0, $14
        li      $v0, 34
        syscall
        mfc0    $a0, $13
        syscall
        li      $a0, '\n'
        li      $v0, 11
        syscall
        addiu   $s1, $s1, 1
        bne     $s1, 3, running
        sb      $t0, 0x13($s7)
running:
        bne     $s1, 4, untouched
        sb      $t0, 0x10($s7)
untouched:
        beq     $s1, 6, done
        eret
done:   li      $v0, 10
        syscall
