"""Seeded generators of input that nobody should send."""

import copy
import json

MARKUP = "<img src=x onerror=alert(1)>\"'&{{7*7}}[a](b)"
TEXTS = [
    "",
    " ",
    "0",
    "1",
    "2",
    "7",
    "-1",
    "4 5",
    "6 5 4 1",
    "1d6",
    "9" * 30,
    "1e9",
    "1.5",
    "٣",
    "²",
    "on",
    "none",
    "a.b",
    "..",
    "%s",
    "\0",
    "\r\n",
    "\u202e",
    "😀",
    "ß" * 199,
    "x" * 3000,
    MARKUP,
]
VALUES = [
    *TEXTS,
    None,
    True,
    0,
    -1,
    3,
    1.5,
    10**30,
    float("inf"),
    float("nan"),
    "\ud800",
    [],
    [[]],
    [1, 2, 3],
    {},
    {"name": "x"},
    [{"name": "x"}],
]


def notation(random):
    return "".join(
        random.choices(
            [
                "d",
                "D",
                "d6",
                "2",
                "0",
                "20",
                "999999",
                "+",
                "−",
                "k",
                "h",
                "l",
                "x",
                "%",
                " ",
                "٣",
                "²",
            ],
            k=random.randint(1, 6),
        )
    )


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutated(random, sample):
    """A good file with one thing wrong in its structure or its bytes."""
    data = copy.deepcopy(sample)
    holder, key = random.choice(list(places(data)))
    way = random.random()
    if way < 0.7:
        holder[key] = random.choice(VALUES)
    elif way < 0.85:
        del holder[key]
    content = bytearray(json.dumps(data).encode())
    if way >= 0.85:
        at = random.randrange(len(content))
        content[at : at + random.randint(0, 9)] = random.randbytes(random.randint(0, 3))
    return bytes(content)
