# So does a full stack.
# fails: yes
main:   addiu   $sp, $sp, -64
        sw      $ra, 0($sp)
        jal     main
