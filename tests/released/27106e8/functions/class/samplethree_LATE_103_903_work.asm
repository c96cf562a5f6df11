        .data
ticks:  .word   0
        .text
sum:    li      $v0, 0                  # adds up $a1 words at $a0
next:   lw      $t0, 1($a0)
        addu    $v0, $v0, $t0
        addiu   $a0, $a0, 4
        addiu   $a1, $a1, -1
        bnez    $a1, next
        jr      $ra
Upper:  lbu     $t1, 0($a0)             # turns small letters into capitals
        andi    $t1, $t1, 0xdf
        sb      $t1, 0($a0)
        addiu   $a0, $a0, 1
        bnez    $t1, Upper
        jr      $ra
tick:   lw      $t2, ticks              # counts its calls
        addiu   $t2, $t2, 2
        sw      $t2, ticks
        move    $v1, $t9
        jr      $ra
twice:  j       twice
        jr      $ra
fifth:  li      $v0, 10
        syscall
        jr      $ra
factorial:
        li      $v0, 1
        beqz    $a0, done
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $a0, 0($sp)
        addiu   $a0, $a0, -1
        jal     factorial
        lw      $a0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        mul     $v0, $v0, $a0
done:   jr      $ra
