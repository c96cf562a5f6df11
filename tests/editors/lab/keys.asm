# Polls the MMIO keyboard, and prints the code of each key until that is q.
main:   lui     $t0, 0xffff
poll:   lw      $t1, 0($t0)
        andi    $t1, $t1, 1
        beqz    $t1, poll
        lw      $a0, 4($t0)
        li      $v0, 1
        syscall
        bne     $a0, 'q', poll
        li      $v0, 10
        syscall
