# A queue that is known only by its functions. Students lay it out as they like, so each test is a
# chain of calls on one queue.
name: A queue
reference: solution.asm
starter: starter
sources: queue.asm
junk_memory: true
max_steps: 100000
defaults: {points: 2}

tests:
  - name: a new queue is empty
    calls:
      - {call: queue_new, args: [4], as: q}
      - {call: queue_size, args: [$q], returns: 0}

  - name: first in, first out
    calls:
      - {call: queue_new, args: [4], as: q}
      - {call: enqueue, args: [$q, 10], returns: {min: 1}}
      - {call: enqueue, args: [$q, 20], returns: {min: 1}}
      - {call: dequeue, args: [$q], returns: 10}
      - {call: dequeue, args: [$q], returns: 20}

  - name: a full queue refuses
    description: enqueue returns 0 or -1 if there is no room, and a positive number otherwise.
    calls:
      - {call: queue_new, args: [1], as: q}
      - {call: enqueue, args: [$q, 1]}
      - {call: enqueue, args: [$q, 2], returns: {one_of: [0, -1]}}
      - {call: queue_size, args: [$q], returns: 1}

  - name: room that was freed is used again
    calls:
      - {call: queue_new, args: [2], as: q}
      - {call: enqueue, args: [$q, 1]}
      - {call: enqueue, args: [$q, 2]}
      - {call: dequeue, args: [$q], as: oldest}
      - {call: enqueue, args: [$q, $oldest], returns: {min: 1}}
      - {call: queue_print, args: [$q], stdout: reference}

  - name: two queues keep apart
    hidden: true
    calls:
      - {call: queue_new, args: [3], as: one}
      - {call: queue_new, args: [3], as: other}
      - {call: enqueue, args: [$one, 4817]}
      - {call: enqueue, args: [$other, 9283]}
      - {call: dequeue, args: [$other], returns: 9283}
      - {call: queue_print, args: [$one], stdout: reference}
