"""The dot product of two vectors of N floats, summed in order.

The sum may not be reassociated, so instruction selection gets one chain of N additions.
https://github.com/llvm/llvm-project/issues/211018
"""

import sys
from collections.abc import Iterator


def generate(n: int) -> Iterator[str]:
    vec = f"<{n} x float>"
    ptr = f"{vec} addrspace(1)*"  # typed-pointer spelling: parses in LLVM 12 through 23
    reduce = f"@llvm.vector.reduce.fadd.v{n}f32"
    yield 'target triple = "nvptx64-nvidia-cuda"'
    yield f"declare float {reduce}(float, {vec})"
    yield f"define float @dot({ptr} %p, {ptr} %q, float %start) {{"
    yield f"  %x = load {vec}, {ptr} %p, align 16"
    yield f"  %y = load {vec}, {ptr} %q, align 16"
    yield f"  %products = fmul {vec} %x, %y"
    yield f"  %sum = call float {reduce}(float %start, {vec} %products)"
    yield "  ret float %sum\n}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
