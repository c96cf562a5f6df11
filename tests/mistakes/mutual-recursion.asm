# Two functions call each other without end.
main:   jal     ping
ping:   addi    $sp, $sp, -64
        sw      $ra, 0($sp)             # <- stack-overflow
        jal     pong
pong:   jal     ping
