"""A genetic algorithm that writes down everything it does. It needs numpy and nothing else.

The whole algorithm is in these files. Half an hour is enough for them, in this order:

    engine        the loop, on one screen
    selection     who becomes a parent
    crossover     how two parents make two children
    mutation      small random changes
    survival      who is in the next generation
    stopping      when to give up

To go further:

    permutations  crossover and mutation for tours and other orderings
    problem       what is being solved, with `encodings` and `constraints`
    dice          where all chance comes from, and how `pins` overrule it
    run           the record, and how `replay` keeps it small

The rest is machinery that a reader can take on trust: `population` and `rows` hold and handle
tables of genes, `settings`, `operator` and `recipe` check settings, and `own` and `guard` look
after code of your own.
"""
