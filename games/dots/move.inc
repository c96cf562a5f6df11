# What input.asm and move.asm return when the player has not named a line.

.eqv INPUT_ENDED        -1
.eqv MOVE_QUIT          -1
