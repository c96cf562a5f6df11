# One byte of a local word is stored, and another is printed.
main:   addi    $sp, $sp, -4
        sb      $zero, 0($sp)
        lbu     $a0, 1($sp)
        li      $v0, 11
        syscall                         # <- uninit-memory
        li      $v0, 10
        syscall
