import ctypes
import sys


def give_back_memory() -> None:
    """glibc keeps what a process has freed, so each would stay as large as it has ever been."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
