"""The games: rules, solvers and advisers, as pure values and functions with no I/O."""
