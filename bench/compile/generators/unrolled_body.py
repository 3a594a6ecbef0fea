"""One block of N unrolled steps of a stencil: a load, arithmetic on the last two values, a store."""

import sys
from collections.abc import Iterator

PTR = "float addrspace(1)*"  # typed-pointer spelling: parses in LLVM 12 through 23


def generate(n: int) -> Iterator[str]:
    yield 'target triple = "nvptx64-nvidia-cuda"'
    yield f"define ptx_kernel void @k({PTR} noalias %in, {PTR} noalias %out, float %v0, float %v1) {{"
    for i in range(2, n + 2):
        yield f"  %from{i} = getelementptr inbounds float, {PTR} %in, i64 {i}"
        yield f"  %x{i} = load float, {PTR} %from{i}"
        yield f"  %m{i} = fmul float %x{i}, %v{i - 1}"
        yield f"  %v{i} = fadd float %m{i}, %v{i - 2}"
        yield f"  %to{i} = getelementptr inbounds float, {PTR} %out, i64 {i}"
        yield f"  store float %v{i}, {PTR} %to{i}"
    yield "  ret void\n}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
