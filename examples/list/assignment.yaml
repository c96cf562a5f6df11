# Linked lists, with no driver. Each sample submission is named after its mistake.
name: Linked lists
reference: solution.asm
starter: starter
sources: list.asm
junk_memory: true
max_steps: 100000

due: 2030-03-01 23:59
time_zone: UTC
late: [90%, 80%, 50%]

types:
  node: {value: word, next: node*}

sections:
  - name: Reading a list
    points: 20
    tests:
      - name: length
        call: length
        columns: [args, returns]
        cases:
          - [[{node: []}], 0]
          - [[{node: [7]}], 1]
          - [[{node: [4, 8, 15]}], 3]
      - name: find gives the node itself
        call: find
        args: [{node: [4, {value: 8, as: second}, 15, 8]}, 8]
        returns: $second
      - name: find gives null for a value that is not there
        hidden: true
        call: find
        args: [{node: [-611, 9407, 2113]}, 5381]
        returns: 0

  - name: Changing a list
    points: 50
    tests:
      - name: insert
        description: insert(list, value) keeps the list in ascending order, and returns its head.
        call: insert
        defaults: {returns: {node: reference}}
        cases:
          - {name: into an empty list, args: [{node: []}, 5]}
          - {name: at the front, args: [{node: [2, 3]}, 1]}
          - {name: at the end, args: [{node: [2, 3]}, 9]}
          - {name: among equals, hidden: true, args: [{node: [-7717, 3301, 3301, 8191]}, 3301]}
      - name: reverse
        call: reverse
        args: [{node: [1, 2, 3, 4]}]
        returns: {node: [4, 3, 2, 1]}

  - name: All together
    points: 30
    tests:
      - name: build a list, and turn it round
        calls:
          - {call: insert, args: [0, 20], as: list}
          - {call: insert, args: [$list, 10], as: list}
          - {call: insert, args: [$list, 30], as: list}
          - {call: length, args: [$list], returns: 3}
          - {call: reverse, args: [$list], returns: {node: [30, 20, 10]}}
      - name: reversing twice gives the same nodes back
        hidden: true
        let: {list: {node: [6007, 1493, 7559]}}
        calls:
          - {call: reverse, args: [$list], as: backwards}
          - {call: reverse, args: [$backwards], returns: $list}
        memory: {$list: {node: [6007, 1493, 7559]}}

  - name: Sorting
    extra_credit: true
    points: 10
    tests:
      - {name: sort, call: sort, args: [{node: [5, 1, 4, 2, 3]}], returns: {node: [1, 2, 3, 4, 5]}}

rules:
  - {name: Say who you are, header: 'Name: *\w', deduct: 5}
  - {name: Keep nothing in the data segment, no_data: true, deduct: 20%}
  - {name: Use new_node, calls: new_node, in: insert, deduct: 10}
