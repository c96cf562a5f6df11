# Draws stripes from top to bottom, 64 words by 16 on the heap, and says nothing of it.
main:   li      $t0, 0x10040000
        li      $t1, 0
next:   li      $t2, 0x00ff00
        andi    $t3, $t1, 63
        blt     $t3, 40, put
        li      $t2, 0xffff00
put:    sw      $t2, 0($t0)
        addi    $t0, $t0, 4
        addi    $t1, $t1, 1
        blt     $t1, 1024, next
        li      $v0, 10                 # @end
        syscall
