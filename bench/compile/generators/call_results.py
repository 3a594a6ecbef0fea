"""N calls in a row, each taking the result of the one before.

Every result passes through a proxy register, and up to LLVM 19 erasing one walked the whole function.
https://github.com/llvm/llvm-project/pull/105730
"""

import sys
from collections.abc import Iterator


def generate(n: int) -> Iterator[str]:
    yield 'target triple = "nvptx64-nvidia-cuda"'
    yield "declare i32 @step(i32)"
    yield "define i32 @chain(i32 %x0) {"
    for i in range(n):
        yield f"  %x{i + 1} = call i32 @step(i32 %x{i})"
    yield f"  ret i32 %x{n}\n}}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
