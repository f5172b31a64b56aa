"""The stand-ins, and the witness of what a run does. This package is copied into the sandbox, and runs only there.

It uses the repository's own Python and packages, so it keeps to the syntax and the standard library of Python 3.8.
"""

from .mailbox import ask

__all__ = ["ask"]  # for a tester's own scripts
