#pragma once

#include "portable.h"

// Arithmetic on the parts of a word, and on two words as one. Each operation is written as a target's
// programmers write it, and in plain C++ for the targets and compilers that have no such way.

#if defined(__clang__) && (defined(__HIP__) || defined(__CUDA__))
#define CLANG_FOR_A_GPU
#endif

namespace gpu {

template <typename To, typename From>
DEVICE To bit_cast(From from) {
  union {
    From from;
    To to;
  } both;
  both.from = from;
  return both.to;
}

// Two finite halves. A multiply_add may round its product too, and may keep more bits than a half has.
#if defined(SYCL_LANGUAGE_VERSION)

using f16x2 = sycl::half2;
DEVICE f16x2 halves_in(u32 word) { return sycl::vec<u32, 1>(word).as<f16x2>(); }
DEVICE f16x2 multiply_add(f16x2 a, f16x2 b, f16x2 c) { return sycl::fma(a, b, c); }
DEVICE float low(f16x2 pair) { return pair[0]; }
DEVICE float high(f16x2 pair) { return pair[1]; }

#elif defined(__NVCC__) && __CUDA_ARCH__ >= 530

struct f16x2 {
  u32 bits;
};
DEVICE f16x2 halves_in(u32 word) { return {word}; }
DEVICE f16x2 multiply_add(f16x2 a, f16x2 b, f16x2 c) {
  asm("fma.rn.f16x2 %0, %1, %2, %0;" : "+r"(c.bits) : "r"(a.bits), "r"(b.bits));
  return c;
}
DEVICE float low(f16x2 pair) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(static_cast<u16>(pair.bits)));
  return value;
}
DEVICE float high(f16x2 pair) { return low({pair.bits >> 16}); }

#elif defined(__OPENCL_CPP_VERSION__) || \
    (defined(__FLT16_MANT_DIG__) && (defined(CLANG_FOR_A_GPU) || (defined(__clang__) && defined(__F16C__))))

#ifdef __OPENCL_CPP_VERSION__  // Arithmetic on halves is an extension, which PoCL lacks.
using f16x2 = float2;
DEVICE f16x2 halves_in(u32 word) { return vload_half2(0, (const __private half*)&word); }
#else
using f16x2 = _Float16 __attribute__((ext_vector_type(2)));
DEVICE f16x2 halves_in(u32 word) { return __builtin_bit_cast(f16x2, word); }
#endif
DEVICE f16x2 multiply_add(f16x2 a, f16x2 b, f16x2 c) { return (a * b) + c; }
DEVICE float low(f16x2 pair) { return pair.x; }
DEVICE float high(f16x2 pair) { return pair.y; }

#else

struct f16x2 {
  float low, high;
};
// With the exponent's bits in a float's place, only the bias is wrong.
DEVICE float widened(u32 half_bits) {
  return bit_cast<float>((half_bits & 0x8000) << 16 | (half_bits & 0x7FFF) << 13) * 0x1p112F;
}
DEVICE f16x2 halves_in(u32 word) { return {widened(word), widened(word >> 16)}; }
DEVICE f16x2 multiply_add(f16x2 a, f16x2 b, f16x2 c) {
  return {(a.low * b.low) + c.low, (a.high * b.high) + c.high};
}
DEVICE float low(f16x2 pair) { return pair.low; }
DEVICE float high(f16x2 pair) { return pair.high; }

#endif

DEVICE float from_half(u16 bits) { return low(halves_in(bits)); }

// A finite bfloat16, as its bits. to_bfloat rounds to nearest.
#if defined(CLANG_FOR_A_GPU) && __clang_major__ >= 17
DEVICE float from_bfloat(u16 bits) { return __builtin_bit_cast(__bf16, bits); }
DEVICE u16 to_bfloat(float value) { return __builtin_bit_cast(u16, static_cast<__bf16>(value)); }
#else
DEVICE float from_bfloat(u16 bits) { return bit_cast<float>(u32{bits} << 16); }
DEVICE u16 to_bfloat(float value) {
  const u32 bits = bit_cast<u32>(value);
  return (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}
#endif

// Each byte of `selectors`, from 0 to 7, picks one of the bytes of `first` and then `second`.
DEVICE u32 permute_bytes(u32 first, u32 second, u32 selectors) {
#if defined(__HIP__) && __clang_major__ >= 13
  return __builtin_amdgcn_perm(second, first, selectors);
#elif defined(__CUDA_ARCH__) && !defined(SYCL_LANGUAGE_VERSION) && !defined(ASSAY_OPENMP_TARGET)
  const u32 pairs = selectors | selectors >> 4;
  const u32 nibbles = (pairs & 0xFF) | (pairs >> 8 & 0xFF00);
#ifdef __NVCC__
  return __byte_perm(first, second, nibbles);
#else
  return __nvvm_prmt(first, second, nibbles);
#endif
#else
  const u64 both = u64{second} << 32 | first;
  u32 picked = 0;
  UNROLL for (int shift = 0; shift < 32; shift += 8) {
    picked |= static_cast<u32>(both >> (8 * (selectors >> shift & 7)) & 0xFF) << shift;
  }
  return picked;
#endif
}

// `sum` plus the products of four signed bytes with four.
DEVICE int add_dot_product(u32 a, u32 b, int sum) {
#if defined(__HIP__) && (defined(__GFX11__) || defined(__GFX12__))
  return __builtin_amdgcn_sudot4(true, a, true, b, sum, false);
#elif defined(__HIP__) && \
    (defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__) || defined(__gfx1030__))
  return __builtin_amdgcn_sdot4(a, b, sum, false);
#elif __CUDA_ARCH__ >= 610
  asm("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
  return sum;
#else
  UNROLL for (int shift = 0; shift < 32; shift += 8) sum +=
      static_cast<i8>(a >> shift) * static_cast<i8>(b >> shift);
  return sum;
#endif
}

// The low word of a * b + c + carry, which always fits in two. The high one goes to `carry`.
DEVICE u64 multiply_with_carry(u64 a, u64 b, u64 c, u64& carry) {
#if defined(SYCL_LANGUAGE_VERSION) || defined(__OPENCL_CPP_VERSION__)
#ifdef SYCL_LANGUAGE_VERSION
  using sycl::mul_hi;
#endif
  const u64 partial = (a * b) + c;
  const u64 sum = partial + carry;
  carry = mul_hi(a, b) + (partial < c ? 1 : 0) + (sum < partial ? 1 : 0);
  return sum;
#else
  const __uint128_t whole = (static_cast<__uint128_t>(a) * b) + c + carry;
  carry = whole >> 64;
  return whole;
#endif
}

}  // namespace gpu
