# The keyboard and the display.
# options: -mapped_io
# input: a
main:   lui     $t0, 0xffff
key:    lw      $t1, 0($t0)
        beq     $t1, $zero, key
        lw      $t2, 4($t0)
ready:  lw      $t1, 8($t0)
        beq     $t1, $zero, ready
        sw      $t2, 12($t0)
sent:   lw      $t1, 8($t0)
        beq     $t1, $zero, sent
        jr      $ra
