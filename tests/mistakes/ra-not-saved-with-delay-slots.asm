# A function calls another without saving $ra.
# options: --delay-slots
main:   jal     outer
        nop
        li      $v0, 10
        syscall
outer:  jal     inner
        nop
        jr      $ra                     # <- return-address
        nop
inner:  jr      $ra
        nop
