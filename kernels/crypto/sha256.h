#pragma once

#include <gmpxx.h>

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

// The reference, in the standard's own order of steps, with constants that are worked out and not copied.
namespace crypto {

// The first 32 bits of the fractions of the roots of the first primes.
inline std::vector<std::uint32_t> roots_of_primes(unsigned long degree, std::size_t count) {
  std::vector<std::uint32_t> fractions;
  for (mpz_class prime = 2; fractions.size() < count; mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t())) {
    mpz_class root = prime << (32 * degree);
    mpz_root(root.get_mpz_t(), root.get_mpz_t(), degree);
    fractions.push_back(root.get_ui());
  }
  return fractions;
}

inline std::vector<std::uint32_t> reference_sha256(std::span<const std::byte> message) {
  using std::rotr;
  static const std::vector constants = roots_of_primes(3, 64);
  static const std::vector initial = roots_of_primes(2, 8);
  std::vector<std::byte> bytes(message.begin(), message.end());
  bytes.push_back(std::byte{0x80});
  while (bytes.size() % 64 != 56) bytes.emplace_back();
  for (int shift = 56; shift >= 0; shift -= 8)
    bytes.push_back(static_cast<std::byte>(8 * message.size() >> shift));

  std::vector<std::uint32_t> hash = initial;
  for (std::size_t block = 0; block < bytes.size(); block += 64) {
    std::array<std::uint32_t, 64> w{};
    for (std::size_t i = 0; i < 64; ++i)
      w[i / 4] = w[i / 4] << 8 | std::to_integer<std::uint32_t>(bytes[block + i]);
    for (int t = 16; t < 64; ++t) {
      w[t] = (rotr(w[t - 2], 17) ^ rotr(w[t - 2], 19) ^ w[t - 2] >> 10) + w[t - 7] +
             (rotr(w[t - 15], 7) ^ rotr(w[t - 15], 18) ^ w[t - 15] >> 3) + w[t - 16];
    }
    std::array<std::uint32_t, 8> working{};
    std::ranges::copy(hash, working.begin());
    for (int t = 0; t < 64; ++t) {
      const auto [a, b, c, d, e, f, g, h] = working;
      const std::uint32_t t1 =
          h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) | (~e & g)) + constants[t] + w[t];
      const std::uint32_t t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) | (c & (a | b)));
      working = {t1 + t2, a, b, c, d + t1, e, f, g};
    }
    for (std::size_t i = 0; i < hash.size(); ++i) hash[i] += working[i];
  }
  return hash;
}

}  // namespace crypto
