"""The languages of the browser client. The protocol, the terminal and the log are in English."""

from .choosing import ENGLISH, Languages
from .language import Language

__all__ = ["ENGLISH", "Language", "Languages"]
