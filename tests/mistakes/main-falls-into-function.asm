# main has no exit, and runs on into the function below it.
main:   li      $a0, 2
        jal     twice
        li      $a0, 3
twice:  add     $v0, $a0, $a0
        jr      $ra                     # <- return-address
