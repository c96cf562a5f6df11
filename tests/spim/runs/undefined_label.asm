# A label that nothing defines is listed, and does no harm until its use runs.
# listed: yes
main:   move    $a0, $gp
        jal     show
        li      $v0, 10
        syscall
        j       nowhere
        j       nowhere
