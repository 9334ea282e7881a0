"""What only one scene shows, in a module of that scene's name. Each part is optional.

REFUSES: the names of the tables in `tests.tables` that the scene must refuse.
PANELS: for each panel of its own, `check(marks, lens, truth)`.
expected(truth): yields `name, (value, slack)` for each number of its own.
"""
