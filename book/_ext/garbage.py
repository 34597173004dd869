"""Less garbage collection, for the short-lived processes that build the book."""

import atexit
import gc


def collect_seldom() -> None:
    """Imports and Sphinx's trees make many objects and little garbage."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # nor is there any need to look for it on the way out
