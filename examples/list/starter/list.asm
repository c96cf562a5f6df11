# Name:
#
# A node is two words: its value, and the address of the next node. The empty list is 0.

        .text
# length(list): how many nodes the list has.
length:
        jr      $ra

# find(list, value): the first node with that value, or 0.
find:
        jr      $ra

# new_node(value, next): a new node on the heap.
new_node:
        jr      $ra

# insert(list, value): adds a node to an ascending list, and returns its head.
insert:
        jr      $ra

# reverse(list): turns the links round, and returns the new head.
reverse:
        jr      $ra

# For extra credit. sort(list): the head of a list with the same values, ascending.
sort:
        jr      $ra
