# A loop never ends. The fault replaces the warning on its line.
        .data
array:  .space  16
        .text
main:   la      $t0, array
loop:   sw      $zero, 0($t0)           # <- bad-address
        addi    $t0, $t0, 4
        j       loop
