# The keypad's row is one byte.
main:   lui     $t0, 0xffff
        lw      $t1, 0x12($t0)          # <- misaligned
        li      $v0, 10
        syscall
