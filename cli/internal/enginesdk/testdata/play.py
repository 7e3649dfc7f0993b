"""Loads a scaffolded game's library at run time, and plays. Every offset comes from schema.json.

    play.py SDK LOBBY
"""
import ctypes as c
import json
import pathlib
import re
import struct
import sys
import time
from typing import Any, Callable

PLAYING = 2
sdk, lobby = pathlib.Path(sys.argv[1]), sys.argv[2]
library = c.CDLL(str(next(sdk.glob("c/*/libhill.so"))))
library.th_last_error.restype = c.c_char_p
records = json.loads((sdk / "schema.json").read_text())["records"]
schema = re.findall(r'HILL_SCHEMA "(.*)"', (sdk / "c/hill.h").read_text())[0]


def call(name: str, *args: Any) -> None:
    if getattr(library, name)(*args) != 0:
        sys.exit(f"{name}: {library.th_last_error().decode()}")


def offset(shape: Any, *path: str) -> int:
    field = next(f for f in shape["fields"] if f["name"] == path[0])
    return int(field["offset"]) + (offset(field, *path[1:]) if path[1:] else 0)


def size(buffer: Any) -> c.c_size_t:
    return c.c_size_t(c.sizeof(buffer))


client = c.c_uint64()
config = (c.c_char_p * 6)(schema.encode(), lobby.encode(), b"Python")
assert library.th_leave(client) != 0 and b"th_connect" in library.th_last_error()
call("th_connect", config, size(config), c.byref(client))
call("th_queue", client, b"solo", None, c.c_size_t(0))

runner = c.create_string_buffer(records["classes"][0]["size"])


def until(done: Callable[[float], bool]) -> float:
    """Runs frames until the runner's X will do, and returns that."""
    frame, count = c.create_string_buffer(64), c.c_size_t()
    for _ in range(90 * 60):
        time.sleep(1 / 60)
        call("th_update", client, c.c_double(1 / 60), frame, size(frame))
        call("th_read_entities", client, 0, runner, size(runner), c.c_size_t(1), c.byref(count))
        x: float = struct.unpack_from("d", runner, offset(records["classes"][0], "global", "Position", "X"))[0]
        if struct.unpack_from("i", frame)[0] == PLAYING and count.value == 1 and done(x):
            return x
    sys.exit("gave up waiting")


start = until(lambda _: True)
towards = -1 if start > 0 else 1
controls = c.create_string_buffer(records["input"]["size"])
struct.pack_into("d", controls, offset(records["input"], "Move", "X"), towards)
call("th_set_input", client, controls, size(controls))
until(lambda x: (x - start) * towards > 2)
call("th_close", client)
print("passed")
