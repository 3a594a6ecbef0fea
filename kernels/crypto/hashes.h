#pragma once

#include "../portable/portable.h"

// SHA-256, as FIPS 180-4 defines it, and XXH64.
namespace crypto {

template <typename T>
DEVICE T rotate_left(T word, int by) {
  return word << by | word >> ((8 * sizeof(T)) - by);
}

DEVICE u32 rotate_right(u32 word, int by) { return rotate_left(word, 32 - by); }

DEVICE u32 swap_bytes(u32 word) {
  return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

// The schedule is made as it is needed, in place of the block's words.
DEVICE void sha256_compress(u32* state, u32* words) {
  const u32 constants[64] = {
      0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
      0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
      0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
      0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
      0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
      0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
      0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
      0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2};
  u32 v[8];
  UNROLL for (int i = 0; i < 8; ++i) v[i] = state[i];
  UNROLL for (int round = 0; round < 64; ++round) {
    if (round >= 16) {
      const u32 early = words[(round - 15) % 16];
      const u32 late = words[(round - 2) % 16];
      words[round % 16] += (rotate_right(early, 7) ^ rotate_right(early, 18) ^ early >> 3) +
                           words[(round - 7) % 16] +
                           (rotate_right(late, 17) ^ rotate_right(late, 19) ^ late >> 10);
    }
    const u32 choice = (v[4] & v[5]) ^ (~v[4] & v[6]);
    const u32 majority = (v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]);
    const u32 mixed = v[7] + (rotate_right(v[4], 6) ^ rotate_right(v[4], 11) ^ rotate_right(v[4], 25)) +
                      choice + constants[round] + words[round % 16];
    const u32 first =
        mixed + (rotate_right(v[0], 2) ^ rotate_right(v[0], 13) ^ rotate_right(v[0], 22)) + majority;
    UNROLL for (int i = 7; i > 0; --i) v[i] = v[i - 1];
    v[4] += mixed;
    v[0] = first;
  }
  UNROLL for (int i = 0; i < 8; ++i) state[i] += v[i];
}

// Of a message of whole words.
DEVICE void sha256(const GLOBAL u32* message, int length, GLOBAL u32* digest) {
  u32 state[8] = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                  0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};
  const int padded = (length + 18) / 16 * 16;
  for (int first = 0; first < padded; first += 16) {
    u32 words[16];
    UNROLL for (int i = 0; i < 16; ++i) {
      const int at = first + i;
      words[i] = at < length        ? swap_bytes(message[at])
                 : at == length     ? 1U << 31
                 : at == padded - 1 ? 32 * length
                                    : 0;
    }
    sha256_compress(state, words);
  }
  UNROLL for (int i = 0; i < 8; ++i) digest[i] = state[i];
}

constexpr u64 kPrime1 = 0x9E3779B185EBCA87, kPrime2 = 0xC2B2AE3D27D4EB4F, kPrime3 = 0x165667B19E3779F9,
              kPrime4 = 0x85EBCA77C2B2AE63, kPrime5 = 0x27D4EB2F165667C5;

DEVICE u64 absorb(u64 lane, u64 word) { return rotate_left(lane + (word * kPrime2), 31) * kPrime1; }

// Of `length` bytes.
DEVICE u64 xxh64(const GLOBAL u64* message, int length, u64 seed) {
  const int words = length / 8;
  int at = 0;
  u64 hash = seed + kPrime5;
  if (words >= 4) {
    u64 lanes[4] = {seed + kPrime1 + kPrime2, seed + kPrime2, seed, seed - kPrime1};
    for (; at + 4 <= words; at += 4) {
      UNROLL for (int i = 0; i < 4; ++i) lanes[i] = absorb(lanes[i], message[at + i]);
    }
    hash = rotate_left(lanes[0], 1) + rotate_left(lanes[1], 7) + rotate_left(lanes[2], 12) +
           rotate_left(lanes[3], 18);
    UNROLL for (int i = 0; i < 4; ++i) hash = ((hash ^ absorb(0, lanes[i])) * kPrime1) + kPrime4;
  }
  hash += length;
  for (; at < words; ++at) hash = (rotate_left(hash ^ absorb(0, message[at]), 27) * kPrime1) + kPrime4;
  u64 rest = length % 8 != 0 ? message[words] : 0;
  if ((length & 4) != 0) {
    hash = (rotate_left(hash ^ (static_cast<u32>(rest) * kPrime1), 23) * kPrime2) + kPrime3;
    rest >>= 32;
  }
  for (int left = length % 4; left > 0; --left, rest >>= 8)
    hash = rotate_left(hash ^ ((rest & 0xFF) * kPrime5), 11) * kPrime1;
  hash = (hash ^ hash >> 33) * kPrime2;
  hash = (hash ^ hash >> 29) * kPrime3;
  return hash ^ hash >> 32;
}

}  // namespace crypto
