"""expect.py TEST: holds the buffers that `assay exec` printed against the EXPECT lines of a library test.

Each line is a Python expression, in which a buffer is a list of numbers under its label. So the answers
come from Python, and from no compiler. A line that is indented further continues the one before it.
"""

import ast
import cmath
import datetime
import itertools
import math
import re
import struct
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any


def rows(values: Sequence[Any], width: int) -> list[Sequence[Any]]:
    return [values[start : start + width] for start in range(0, len(values), width)]


def flat(nested: Iterable[Iterable[Any]]) -> list[Any]:
    return [value for row in nested for value in row]


def product(left: Sequence[Sequence[float]], right: Sequence[Sequence[float]]) -> list[list[float]]:
    columns = list(zip(*right, strict=True))
    return [[sum(a * b for a, b in zip(row, column, strict=True)) for column in columns] for row in left]


def rounded(value: float, code: str) -> float:
    """To the nearest half ("e") or float ("f"). A printed float is exact only once it is rounded so."""
    result: float = struct.unpack(code, struct.pack(code, value))[0]
    return result


class Near:
    """Equals any number within `tolerance` of its own, relative to that or to `floor` if that is larger."""

    __hash__ = None  # type: ignore[assignment]

    def __init__(self, value: complex, tolerance: float, floor: float) -> None:
        self.value = value
        self.margin = tolerance * max(abs(value), floor)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | float | complex) and abs(other - self.value) <= self.margin

    def __repr__(self) -> str:
        return f"{self.value} within {self.margin:.1e}"


def near(values: Iterable[complex], tolerance: float, floor: float = 0) -> list[Near]:
    return [Near(value, tolerance, floor) for value in values]


def read_buffers(printed: str) -> dict[str, list[float]]:
    lines = re.findall(r"(?m)^(arg\d+): (.*)$", printed)
    return {
        label: [int(word) if re.fullmatch(r"-?\d+", word) else float(word) for word in words.split()]
        for label, words in lines
    }


def complaint_about(expectation: str, names: dict[str, Any]) -> str:
    """Each side of the == is a list, and the left one is what the kernel computed."""
    comparison = ast.parse(expectation, mode="eval").body
    if not isinstance(comparison, ast.Compare):
        return "it is no comparison"
    found, wanted = (
        list(eval(ast.unparse(side), names)) for side in (comparison.left, *comparison.comparators)
    )
    if not wanted or len(found) != len(wanted):
        return f"there are {len(found)} values, not {len(wanted)}"
    wrong = [index for index in range(len(wanted)) if wanted[index] != found[index]]
    if not wrong:
        return ""
    return f"[{wrong[0]}] is {found[wrong[0]]}, not {wanted[wrong[0]]} ({len(wrong)} of {len(wanted)} differ)"


def main() -> int:
    source = re.sub(r"\n//  +", " ", Path(sys.argv[1]).read_text())
    buffers = read_buffers(sys.stdin.read())
    if not buffers:
        return 1  # The launch has said why.
    helpers = {helper.__name__: helper for helper in (rows, flat, product, rounded, near)}
    modules = vars(math) | vars(itertools) | {"cmath": cmath, "datetime": datetime, "pow": pow}
    names: dict[str, Any] = modules | helpers | buffers
    for expectation in re.findall(r"(?m)^// EXPECT: (.*)$", source):
        if complaint := complaint_about(expectation, names):
            print(f"error: wrong value: {complaint}, in: {expectation}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
