# A queue of words. How it lies in memory is up to you.

        .text
# queue_new(capacity): the address of an empty queue on the heap.
queue_new:
        jr      $ra

# queue_size(queue): how many words it holds.
queue_size:
        jr      $ra

# enqueue(queue, word): a positive number, or else 0 or -1 if the queue is full.
enqueue:
        jr      $ra

# dequeue(queue): takes out the oldest word, and returns it.
dequeue:
        jr      $ra

# queue_print(queue): prints the words from the oldest on, each with a space after it.
queue_print:
        jr      $ra
