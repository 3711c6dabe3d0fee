"""What the probes in a copy of a program call."""

from __future__ import annotations

import os
import time

MANY_TURNS = 1000
TYPES = [(type(None),), (list,), (tuple,), (set, dict), (str,), (int, float)]

entered: dict[int, float] = {}
turns: dict[int, int] = {}
now = 0.0
all_turns = 0
last_noted = -1


def note(probe: int) -> None:
    global last_noted
    if probe != last_noted:
        os.write(2, f"\njudge: probe {probe}\n".encode())
    last_noted = probe


def returned(probe: int, value: object) -> object:
    """Adds the place of the value's type to the probe's number."""
    places = (place for place, types in enumerate(TYPES) if type(value) in types)
    note(probe + next(places, len(TYPES)))
    return value


def enter(probe: int) -> None:
    entered[probe] = now
    turns[probe] = 0


def turn(probe: int, stay_ms: int) -> None:
    """Ends the program in a loop that it has not left for `stay_ms`."""
    global all_turns, now
    if all_turns % 256 == 0:
        now = time.process_time() * 1000
    all_turns += 1
    turns[probe] += 1
    if turns[probe] > MANY_TURNS and now - entered[probe] > stay_ms:
        note(probe)
        os._exit(1)
