# How the board is laid out.
#
# Dots, lines and boxes are all cells of one grid, and each is named by its
# cell's number, y * GRID_WIDTH + x. The box in column c and row r, counting
# from 1, is at x = 2c, y = 2r. A ring of unused boxes surrounds the board, so
# that every line has a box on both sides:
#
#          x = 0    1     2    3     4
#   y = 0           .     .    .     .
#       1      .   dot  line  dot  line
#       2      .  line   a1  line   b1
#       3      .   dot  line  dot  line
#
# A line lies midway between its boxes, so the box across a line from a given
# box is 2 * line - box.

.eqv MOST_BOXES_ACROSS  9
.eqv MOST_LINES         180             # on a 9x9 board
.eqv LINE_LIST_SIZE     360             # a halfword for each
.eqv GRID_WIDTH         32
.eqv GRID_SHIFT         5               # y = cell >> GRID_SHIFT
.eqv GRID_X_MASK        31              # x = cell & GRID_X_MASK
.eqv GRID_CELLS         672             # 21 rows
.eqv FIRST_DOT          33              # x = 1, y = 1
.eqv NO_LINE            0

# The kinds of cell.
.eqv KIND_BOX           0
.eqv KIND_UPRIGHT       1               # a line with odd x
.eqv KIND_FLAT          2               # a line with odd y
.eqv KIND_DOT           3

# What a line or a box holds.
.eqv EMPTY              0
.eqv HUMAN              1
.eqv COMPUTER           2
.eqv LATEST             3               # a line of the computer's latest turn

# A box has 0 to 4 open sides. One beyond the edge counts as having more.
.eqv BOX_SIDES          4
.eqv OUTSIDE            9
