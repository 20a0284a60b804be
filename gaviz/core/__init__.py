"""A genetic algorithm that writes down everything it does. It needs numpy and nothing else.

Read it in this order:

    engine      the loop, on one screen
    selection   who becomes a parent
    crossover   how two parents make two children (`permutations` has those for orderings)
    mutation    small random changes
    survival    who is in the next generation
    stopping    when to give up
    problem     what is being solved, with `encodings` and `constraints`
    dice        where all chance comes from
    run         the record

`settings`, `operator`, `recipe`, `population`, `own` and `rows` are supporting parts.
"""
