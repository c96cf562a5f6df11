# A string is printed through a pointer that a call moved.
        .data
text:   .asciiz "abc"
        .text
main:   la      $a0, text
        jal     length
        li      $v0, 4
        syscall                         # <- stale-register
        li      $v0, 10
        syscall
length: lb      $t0, 0($a0)
        beqz    $t0, done
        addi    $a0, $a0, 1
        j       length
done:   jr      $ra
