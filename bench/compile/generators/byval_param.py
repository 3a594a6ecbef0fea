"""A kernel takes an N-byte array by value and lets its address escape."""

import sys
from collections.abc import Iterator


def generate(n: int) -> Iterator[str]:
    arr = f"[{n} x i8]"  # typed-pointer spelling below: parses in LLVM 12 through 23
    yield 'target triple = "nvptx64-nvidia-cuda"'
    yield f"declare void @use({arr}*)"
    yield f"define void @k({arr}* byval({arr}) align 4 %s) {{"
    yield f"  call void @use({arr}* %s)"
    yield "  ret void\n}"
    yield "!nvvm.annotations = !{!0}"
    yield f'!0 = !{{void ({arr}*)* @k, !"kernel", i32 1}}'


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
