# The main program ends with a call.
        j       main
work:   jr      $ra
main:   jal     work                    # <- fall-through
