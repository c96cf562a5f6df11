        .data
ticks:  .word   0
        .text
sum:    li      $v0, 0
next:   lw      $s0, 0($a0)
        mul     $s0, $s0, 1
        nop
        nop
        addu    $v0, $v0, $s0
        addiu   $a0, $a0, 4
        addiu   $a1, $a1, -1
        bnez    $a1, next
        jr      $ra
upper:  lbu     $s0, 0($a0)
        andi    $s0, $s0, 0xdf
        sb      $s0, 0($a0)
        addiu   $a0, $a0, 1
        bnez    $s0, upper
        jr      $ra
tick:   lw      $t2, ticks
        addiu   $t2, $t2, 1
        sw      $t2, ticks
        move    $v1, $t9
        jr      $ra
twice:  add.d   $f0, $f12, $f12
        jr      $ra
fifth:  lw      $v0, 0($sp)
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
