# A line is read into a frame that is too small for it.
# input: twelve bytes
main:   jal     ask
        li      $v0, 10
        syscall
ask:    addi    $sp, $sp, -12
        sw      $ra, 8($sp)
        move    $a0, $sp
        li      $a1, 20
        li      $v0, 8
        syscall
        lw      $ra, 8($sp)
        addi    $sp, $sp, 12
        jr      $ra                     # <- return-address
