// A load and store of a large value became a forward copy loop, as if the two could never overlap.
// BUG: https://github.com/llvm/llvm-project/pull/201177
// KIND: wrong-code
// AFFECTS: llvm <23, dpcpp
// SIGNATURE: {{ld(\.global)?\.[bu]8\s}}
// SIGNATURE-AND: {{setp\.lt\.u(32|64)\s+%p\d+, %rd?\d+, 512;}}
// RUN: %cuda --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

// The rows may overlap. A copy loop must first compare the two addresses to choose its direction;
// code with no loop must load everything before it stores.
// CHECK: .entry move_row(
// CHECK: {{setp\.(lt|le|gt|ge)\.[us]64[[:space:]]+%p[0-9]+, %rd[0-9]+, %rd[0-9]+;|(ld[.a-z0-9]*[[:space:]][^;]*;[[:space:]]+){32}|\.local}}
typedef int Row __attribute__((vector_size(512), aligned(4)));

extern "C" __attribute__((global)) void move_row(int *cells, int to, int from) {
  *(Row *)(cells + to) = *(Row *)(cells + from);
}
