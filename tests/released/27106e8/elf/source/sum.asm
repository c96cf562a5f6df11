        .globl  sum
sum:    li      $v0, 0
next:   lw      $t0, 0($a0)             # the next value
        addu    $v0, $v0, $t0
        addiu   $a0, $a0, 4
        addiu   $a1, $a1, -1
        bnez    $a1, next
        jr      $ra
