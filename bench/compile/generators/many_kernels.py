"""N small kernels, each a loop of its own, in one module."""

import sys
from collections.abc import Iterator

PTR = "float addrspace(1)*"  # typed-pointer spelling: parses in LLVM 12 through 23


def generate(n: int) -> Iterator[str]:
    yield 'target triple = "amdgcn-amd-amdhsa"'
    for k in range(n):
        yield f"define amdgpu_kernel void @k{k}({PTR} %data, i32 %count) {{"
        yield "start:\n  br label %loop\nloop:"
        yield "  %i = phi i32 [ 0, %start ], [ %next, %loop ]"
        yield f"  %p = getelementptr float, {PTR} %data, i32 %i"
        yield f"  %old = load float, {PTR} %p"
        yield f"  %new = fmul float %old, {k + 2}.0"
        yield f"  store float %new, {PTR} %p"
        yield "  %next = add i32 %i, 1\n  %more = icmp slt i32 %next, %count"
        yield "  br i1 %more, label %loop, label %done\ndone:\n  ret void\n}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
