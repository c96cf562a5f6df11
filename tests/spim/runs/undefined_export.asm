# A global name that nothing defines is listed, even if nothing uses it.
# listed: yes
        .globl  helper
        .globl  main
main:   li      $a0, 1
        j       show
