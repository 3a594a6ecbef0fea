"""N levels of two functions; each calls both of the next level (2^N call paths)."""

import sys
from collections.abc import Iterator

PTR = "i32 addrspace(1)*"  # typed-pointer spelling: parses in LLVM 12 through 23


def generate(n: int) -> Iterator[str]:
    yield 'target triple = "amdgcn-amd-amdhsa"'
    for level in reversed(range(n)):
        for side in "ab":
            yield f"define internal void @f{level}{side}({PTR} %p) noinline norecurse nounwind {{"
            yield f"  store volatile i32 {level}, {PTR} %p"
            if level + 1 < n:
                yield f"  call void @f{level + 1}a({PTR} %p)"
                yield f"  call void @f{level + 1}b({PTR} %p)"
            yield "  ret void\n}"
    yield f"define amdgpu_kernel void @k({PTR} %p) {{"
    yield f"  call void @f0a({PTR} %p)"
    yield f"  call void @f0b({PTR} %p)"
    yield "  ret void\n}"


if __name__ == "__main__":
    print("\n".join(generate(int(sys.argv[1]))))
