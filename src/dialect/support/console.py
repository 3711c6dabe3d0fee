"""A Windows console, for a program whose input is a file."""

import sys

_has_paused = False


def pause(prompt: object = "") -> str:
    """Like input(), but past the end of the input it returns once, and shows no prompt."""
    global _has_paused
    line = sys.stdin.readline()
    if line:
        print(prompt, end="")
    elif _has_paused:
        raise EOFError("EOF when reading a line")
    else:
        _has_paused = True
    return line.removesuffix("\n")


# The rest stands for the module msvcrt.


def getwch() -> str:
    """The next character, or the Enter key."""
    return sys.stdin.read(1).replace("\n", "\r") or "\r"


def getch() -> bytes:
    return getwch().encode()


def kbhit() -> bool:
    return True


getche = getch
getwche = getwch
