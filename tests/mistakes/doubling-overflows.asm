# A value doubles until it no longer fits.
main:   li      $t0, 1
loop:   add     $t0, $t0, $t0           # <- overflow
        j       loop
