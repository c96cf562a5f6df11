# Bitmap display 512x256, unit size 1, base address heap
# Fills the display with one shade after another, and sleeps between them.
main:   li      $s0, 0
frame:  addi    $s0, $s0, 1
        li      $t0, 0x10040000
        li      $t1, 0x100c0000
fill:   sw      $s0, 0($t0)
        addi    $t0, $t0, 4
        bne     $t0, $t1, fill
        li      $a0, 1
        li      $v0, 32
        syscall
        blt     $s0, 30, frame
        li      $v0, 10                 # @end
        syscall
