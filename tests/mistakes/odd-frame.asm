# A frame is not a multiple of 4 bytes.
main:   addi    $sp, $sp, -5
        sw      $zero, 0($sp)           # <- misaligned
        li      $v0, 10
        syscall
