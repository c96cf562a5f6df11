# Bitmap display 512x256, unit size 1, base address heap
# Paints ROWS rows in a new colour for each frame, and asks for more than 60 frames a second.
main:   li      $a0, 0x80000
        li      $v0, 9
        syscall
        move    $s0, $v0
        li      $s1, 0
frame:  addiu   $s1, $s1, 0x010305
        move    $t0, $s0
        li      $t1, ROWS
        sll     $t1, $t1, 11
        addu    $t1, $t1, $s0
pixel:  sw      $s1, 0($t0)
        addiu   $t0, $t0, 4
        bne     $t0, $t1, pixel
        li      $a0, 8
        li      $v0, 32
        syscall
        j       frame
