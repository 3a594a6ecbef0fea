"""A kernel with N noalias (__restrict__) pointers; it increments one element of each."""

import sys
from collections.abc import Iterator

PTR = "i32 addrspace(1)*"  # typed-pointer spelling: parses in LLVM 12 through 23


def generate(n: int) -> Iterator[str]:
    yield 'target triple = "amdgcn-amd-amdhsa"'
    yield "declare i32 @llvm.amdgcn.workitem.id.x()"
    args = ", ".join(f"{PTR} noalias %p{i}" for i in range(n))
    yield f"define amdgpu_kernel void @k({args}) {{"
    yield "  %t = call i32 @llvm.amdgcn.workitem.id.x()"
    for i in range(n):
        yield f"  %q{i} = getelementptr i32, {PTR} %p{i}, i32 %t"
        yield f"  %v{i} = load i32, {PTR} %q{i}"
        yield f"  %w{i} = add i32 %v{i}, 1"
        yield f"  store i32 %w{i}, {PTR} %q{i}"
    yield "  ret void\n}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
