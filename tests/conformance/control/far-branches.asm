# A branch goes to its label however far off that is, though the word holds only 16 bits of offset.
# mars: nc ae1 se2 we ic {} dump .text HexText words.txt
# mars: nc ae1 se2 db ic {}
        .macro  say(%letter)
        li      $a0, %letter
        li      $v0, 11
        syscall
        .end_macro

        li      $s0, 5
        li      $s1, -5
        c.eq.s  1, $f0, $f0
        bne     $s0, $s0, far_a         # not taken
        nop
        beq     $s0, $s0, far_a
        nop
near_b: say('b')
        blez    $s1, far_c
        nop
near_d: say('d')
        bgezal  $s0, far_e
        nop
        say('f')
        bc1t    1, far_g
        nop
near_h: say('h')
        bge     $s0, -100000, far_i
        nop
near_j: say('j')
        bltzal  $s1, kernel
        nop
        b       far_l
        nop

        .text   0x00480000
far_a:  say('a')
        bne     $s0, $s1, near_b
        nop
far_c:  say('c')
        bgtz    $s0, near_d
        nop
far_e:  say('e')
        jr      $ra
        nop
far_g:  say('g')
        bc1f    near_h
        nop
far_i:  say('i')
        bleu    $s0, $s1, near_j
        nop
far_l:  say('l')
        li      $v0, 10
        syscall

        .ktext  0x80001000
kernel: say('k')
        jr      $ra
        nop
