        .data
total:  .word   77                      # not main's
        .text
        .globl  sum
sum:    addi    $sp, $sp, -8            # @enter
        sw      $ra, 4($sp)
        sw      $a0, 0($sp)             # @save
        li      $v0, 0                  # @saved
        beqz    $a0, done
        addi    $a0, $a0, -1
        jal     sum                     # @recurse
        lw      $t0, 0($sp)
        add     $v0, $v0, $t0           # @add
done:   lw      $ra, 4($sp)
        addi    $sp, $sp, 8
        jr      $ra                     # @return
