# Prints the display's control word for each instruction after a character is sent, and then where
# its interrupt comes. It sends NULs, which no console shows.
        li      $s7, 0xffff0000
        lw      $s0, 8($s7)
        sw      $zero, 12($s7)
        lw      $s1, 8($s7)
        sw      $zero, 12($s7)          # not ready, so ignored
        lw      $s2, 8($s7)
        lw      $s3, 8($s7)
        lw      $s4, 8($s7)
        lw      $s5, 8($s7)
        li      $v0, 1
        move    $a0, $s0
        syscall
        move    $a0, $s1
        syscall
        move    $a0, $s2
        syscall
        move    $a0, $s3
        syscall
        move    $a0, $s4
        syscall
        move    $a0, $s5
        syscall

        li      $t0, 3
        sw      $t0, 8($s7)
        sw      $zero, 12($s7)
        nop
        nop
        nop
        nop
        nop
        nop
        nop

        .ktext  0x80000180
        li      $v0, 34
        mfc0    $a0, $14
        syscall
        mfc0    $a0, $13
        syscall
        mfc0    $a0, $12
        syscall
        lw      $a0, 8($s7)
        syscall
        li      $v0, 10
        syscall
