        .text
        .globl  square

# Returns the square of $a0 in $v0.
square: mul     $t0, $a0, $a0
        move    $v0, $t0
        jr      $ra
