# Sample: all is right.
        .text
# sum_array: returns the sum of the $a1 words at $a0.
sum_array:
        li      $v0, 0
sum_next:
        beqz    $a1, sum_done
        lw      $t0, 0($a0)
        addu    $v0, $v0, $t0
        addiu   $a0, $a0, 4
        addiu   $a1, $a1, -1
        j       sum_next
sum_done:
        jr      $ra

# reverse: reverses the string at $a0 in place.
reverse:
        move    $t0, $a0
find_end:
        lbu     $t1, 0($t0)
        beqz    $t1, swap
        addiu   $t0, $t0, 1
        j       find_end
swap:   addiu   $t0, $t0, -1            # the last character not yet moved
        bgeu    $a0, $t0, reverse_done
        lbu     $t1, 0($a0)
        lbu     $t2, 0($t0)
        sb      $t2, 0($a0)
        sb      $t1, 0($t0)
        addiu   $a0, $a0, 1
        j       swap
reverse_done:
        jr      $ra

# factorial: returns $a0 factorial.
factorial:
        li      $v0, 1
        beqz    $a0, factorial_done
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $a0, 0($sp)             # n, which the call may overwrite
        addiu   $a0, $a0, -1
        jal     factorial
        lw      $a0, 0($sp)
        mul     $v0, $v0, $a0
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
factorial_done:
        jr      $ra
