// The known bits of a byte permute were taken from its 8-bit lanes as if they were 32 bits wide, so
// live bytes folded to zero: this kernel stored the constant 30 whatever it read.
// BUG: https://github.com/intel/llvm/issues/20103
// KIND: wrong-code
// AFFECTS: llvm >=21 <22, dpcpp >=2025.3
// SIGNATURE: arg1: 30{{\b}}
// SIGNATURE: Illegal bit extraction
// RUN: %cuda --offload-arch=sm_90 -O3 -fwrapv -S %s -o %t.ptx
// RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin
// RUN: %assay exec %t.ptx --device ptx-sim --kernel spread_byte buf:i8:1,2,3,4 out:u32:1 | FileCheck %s

// (0x00020002 + 240) / 8.
// CHECK: arg1: 16414{{$}}
typedef signed char char4v __attribute__((ext_vector_type(4)));

extern "C" __attribute__((global)) void spread_byte(const char4v *in, unsigned *out) {
  char4v zero = 0;
  char4v spread = __builtin_shufflevector(in[0], zero, 1, 4, 1, 5);
  out[0] = (__builtin_bit_cast(unsigned, spread) + 240u) >> 3;
}
