// Two hashes, and the product of 384-bit numbers, whole and in Montgomery's form. An item has a message, or a
// pair of numbers, to itself.

#include "../portable/packed.h"
#include "hashes.h"
#include "shapes.h"

namespace crypto {

template <typename Body>
DEVICE void for_each_job(int jobs, Body body) {
  const int first = gpu::group() * kItems;
  for (int job = first + gpu::item(); job < gpu::min(first + kItems, jobs); job += gpu::group_size<kItems>)
    body(i64{job});
}

DEVICE void multiply(const GLOBAL u64* a, const GLOBAL u64* b, u64* product) {
  UNROLL for (int i = 0; i < kLimbs; ++i) {
    u64 carry = 0;
    UNROLL for (int j = 0; j < kLimbs; ++j) product[i + j] =
        gpu::multiply_with_carry(a[i], b[j], i == 0 ? 0 : product[i + j], carry);
    product[i + kLimbs] = carry;
  }
}

// Divides by 2^384 modulo an odd modulus, by adding the multiples of it that clear the low limbs one by one.
// `inverse` times the modulus is -1 modulo 2^64.
DEVICE void reduce(u64* product, const GLOBAL u64* modulus, u64 inverse, GLOBAL u64* out) {
  u64 overflow = 0;
  UNROLL for (int i = 0; i < kLimbs; ++i) {
    const u64 multiple = product[i] * inverse;
    u64 carry = 0;
    UNROLL for (int j = 0; j < kLimbs; ++j) product[i + j] =
        gpu::multiply_with_carry(multiple, modulus[j], product[i + j], carry);
    const u64 partial = product[i + kLimbs] + carry;
    product[i + kLimbs] = partial + overflow;
    overflow = partial < carry || product[i + kLimbs] < partial ? 1 : 0;
  }
  u64 difference[kLimbs];
  u64 borrow = 0;
  UNROLL for (int i = 0; i < kLimbs; ++i) {
    const u64 partial = product[kLimbs + i] - modulus[i];
    difference[i] = partial - borrow;
    borrow = product[kLimbs + i] < modulus[i] || partial < borrow ? 1 : 0;
  }
  UNROLL for (int i = 0; i < kLimbs; ++i) out[i] = borrow > overflow ? product[kLimbs + i] : difference[i];
}

}  // namespace crypto

// Messages lie `stride` elements apart.
KERNEL(crypto_sha256, crypto::kItems,
       (const GLOBAL u32* messages, int stride, const GLOBAL int* lengths, GLOBAL u32* digests, int jobs)) {
  crypto::for_each_job(jobs, [&](i64 job) INLINE {
    crypto::sha256(messages + (job * stride), lengths[job], digests + (8 * job));
  });
}

KERNEL(crypto_xxh64, crypto::kItems,
       (const GLOBAL u64* messages, int stride, const GLOBAL int* lengths, u64 seed, GLOBAL u64* hashes,
        int jobs)) {
  crypto::for_each_job(jobs, [&](i64 job) INLINE {
    hashes[job] = crypto::xxh64(messages + (job * stride), lengths[job], seed);
  });
}

KERNEL(crypto_multiply, crypto::kItems,
       (const GLOBAL u64* a, const GLOBAL u64* b, const GLOBAL u64* modulus, u64 inverse,
        GLOBAL u64* products, GLOBAL u64* residues, int jobs)) {
  using crypto::kLimbs;
  crypto::for_each_job(jobs, [&](i64 job) INLINE {
    u64 product[2 * kLimbs];
    crypto::multiply(a + (job * kLimbs), b + (job * kLimbs), product);
    UNROLL for (int i = 0; i < 2 * kLimbs; ++i) products[(job * 2 * kLimbs) + i] = product[i];
    crypto::reduce(product, modulus, inverse, residues + (job * kLimbs));
  });
}
