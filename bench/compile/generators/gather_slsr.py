"""An unrolled gather: N loads from one base pointer at unrelated, loaded indices."""

import sys
from collections.abc import Iterator

PTR = "i32 addrspace(1)*"  # typed-pointer spelling: parses in LLVM 12 through 23


def generate(n: int) -> Iterator[str]:
    yield 'target triple = "nvptx64-nvidia-cuda"'
    yield f"define i32 @gather({PTR} %table, i32 %x0) {{"
    for i in range(n):
        yield f"  %i{i} = zext i32 %x{i} to i64"
        yield f"  %p{i} = getelementptr inbounds i32, {PTR} %table, i64 %i{i}"
        yield f"  %x{i + 1} = load i32, {PTR} %p{i}, align 4"
    yield f"  ret i32 %x{n}\n}}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
