"""Downhill's interactive figures of optimisation, in a notebook."""

from ._version import __version__
from .figure import Figure, NotReadyError, RefusedError

__all__ = ["Figure", "NotReadyError", "RefusedError", "__version__"]
