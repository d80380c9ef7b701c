"""The games: rules, solvers and advisers, as pure values and functions with no I/O.

The names in `__all__` are public. The modules behind them are not.
"""

from kibitz_protocol.errors import BadRequest, GameOver, IllegalMove

from .solitaire import Solitaire

__all__ = ["BadRequest", "GameOver", "IllegalMove", "Solitaire"]
