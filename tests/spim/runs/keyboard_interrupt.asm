# The keyboard has its own bit in the cause register.
# options: -mapped_io
# input: a
main:   mfc0    $t1, $12
        ori     $t1, $t1, 1
        mtc0    $t1, $12
        lui     $t0, 0xffff
        li      $t1, 2
        sw      $t1, 0($t0)
wait:   j       wait
        .ktext  0x80000180
        mfc0    $a0, $13
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
