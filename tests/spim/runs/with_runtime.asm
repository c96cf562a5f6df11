# A runtime comes first, and sees the program's labels even if they are not global.
# options: -exception_file runtime.asm
        .data
datum:  .word   1
        .text
main:   move    $s0, $ra
        move    $a0, $s0
        jal     show
        la      $a0, datum
        jal     show
        jal     greet
        lw      $t0, 1($gp)
        jr      $s0
