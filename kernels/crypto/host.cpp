// Bound: none. XXH64 must agree with the xxHash library, and the products with GMP.

#include <xxhash.h>

#include "sha256.h"
#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"
#include "testing/kit/inputs.h"

namespace crypto {
namespace {

using namespace assay;
using std::size_t;
using std::uint32_t;
using std::uint64_t;

Launch launch_for(const Device& device, const char* kernel, int jobs, std::vector<Argument> arguments) {
  arguments.emplace_back(jobs);
  return {kernel, divide_up(jobs, kItems), group_size(device, kItems), std::move(arguments)};
}

// Every length from `shortest` to `longest`, in turn.
std::vector<int> lengths_for(int jobs, int shortest, int longest) {
  std::vector<int> lengths(jobs);
  for (int job = 0; job < jobs; ++job) lengths[job] = shortest + (job % (longest - shortest + 1));
  return lengths;
}

Workload hash_by_sha256(Device& device, int jobs, int fewest_words, int stride) {
  Random random(jobs);
  const std::vector words = random_integers<uint32_t>(random, 1UL * jobs * stride);
  const std::vector lengths = lengths_for(jobs, fewest_words, stride);
  const std::vector<RawBuffer> in{Buffer(device, words), Buffer(device, lengths)};
  const auto digests = Buffer<uint32_t>::poisoned(device, 8UL * jobs);
  return {launching(device, {launch_for(device, "crypto_sha256", jobs, {in[0], stride, in[1], digests})}, in),
          [=] {
            std::vector<uint32_t> wanted;
            for (size_t job = 0; job < lengths.size(); ++job)
              std::ranges::copy(
                  reference_sha256(std::as_bytes(std::span(words).subspan(job * stride, lengths[job]))),
                  std::back_inserter(wanted));
            expect_all_equal("digest", digests.read(), wanted);
          }};
}

Workload hash_by_xxh64(Device& device) {
  constexpr int kStride = 10;
  constexpr int kJobs = (8 * kStride) + 1;
  Random random(kJobs);
  const uint64_t seed = random.bits();
  const std::vector words = random_integers<uint64_t>(random, 1UL * kJobs * kStride);
  const std::vector lengths = lengths_for(kJobs, 0, 8 * kStride);
  const std::vector<RawBuffer> in{Buffer(device, words), Buffer(device, lengths)};
  const auto hashes = Buffer<uint64_t>::poisoned(device, kJobs);
  std::vector<uint64_t> wanted;
  for (size_t job = 0; job < kJobs; ++job) wanted.push_back(XXH64(&words[job * kStride], lengths[job], seed));
  return {launching(device,
                    {launch_for(device, "crypto_xxh64", kJobs, {in[0], kStride, in[1], seed, hashes})}, in),
          [=] { expect_all_equal("hash", hashes.read(), wanted); }};
}

void append_limbs(mpz_class number, int count, std::vector<uint64_t>& limbs) {
  for (int limb = 0; limb < count; ++limb, number >>= 64) limbs.push_back(number.get_ui());
}

// Random limbs hardly ever pass a carry on, so most are at an end of their range.
mpz_class awkward_number(Random& random) {
  mpz_class number;
  for (int limb = 0; limb < kLimbs; ++limb) {
    const std::array<uint64_t, 5> choices{0, 1, ~0UL, ~0UL, random.bits()};
    number = (number << 64) + choices[random.below(choices.size())];
  }
  return number;
}

mpz_class inverse_of(const mpz_class& number, const mpz_class& modulus) {
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), number.get_mpz_t(), modulus.get_mpz_t());
  return inverse;
}

// The prime of the curve P-384 is so near 2^384 that a reduction often overflows.
Workload multiply(Device& device, int jobs) {
  const mpz_class one = 1;
  const mpz_class modulus = (one << 384) - (one << 128) - (one << 96) + (one << 32) - 1;
  const mpz_class over_radix = inverse_of(one << 384, modulus);
  Random random(jobs);
  std::vector<uint64_t> a, b, modulus_limbs, products, residues;
  append_limbs(modulus, kLimbs, modulus_limbs);
  for (int job = 0; job < jobs; ++job) {
    const mpz_class left = job == 0 ? mpz_class(modulus - 1) : mpz_class(awkward_number(random) % modulus);
    const mpz_class right = job == 0 ? left : mpz_class(awkward_number(random) % modulus);
    append_limbs(left, kLimbs, a);
    append_limbs(right, kLimbs, b);
    append_limbs(left * right, 2 * kLimbs, products);
    append_limbs(left * right * over_radix % modulus, kLimbs, residues);
  }
  const std::vector<RawBuffer> in{Buffer(device, a), Buffer(device, b), Buffer(device, modulus_limbs)};
  const auto got_products = Buffer<uint64_t>::poisoned(device, products.size());
  const auto got_residues = Buffer<uint64_t>::poisoned(device, residues.size());
  const uint64_t inverse = -inverse_of(modulus, one << 64).get_ui();
  return {launching(device,
                    {launch_for(device, "crypto_multiply", jobs,
                                {in[0], in[1], in[2], inverse, got_products, got_residues})},
                    in),
          [=] {
            expect_all_equal("product", got_products.read(), products);
            expect_all_equal("residue", got_residues.read(), residues);
          }};
}

Checks checks(Device& device) {
  return {{"crypto_sha256", [&] { return hash_by_sha256(device, 34, 0, 33); }},
          {"crypto_xxh64", [&] { return hash_by_xxh64(device); }},
          {"crypto_multiply", [&] { return multiply(device, (3 * kItems) + 7); }}};
}

Contests contests(Device& device) {
  const int scale = is_large(device) ? 64 : 1;
  return {{"crypto_sha256",
           [=, &device] {
             constexpr int kWords = 64;
             const int jobs = 4096 * scale;
             return Contest{
                 Unit::kBytes, 4.0 * kWords * jobs, {{"", hash_by_sha256(device, jobs, kWords, kWords)}}};
           }},
          {"crypto_multiply", [=, &device] {
             const int jobs = 16384 * scale;
             return Contest{Unit::kEvents, 1.0 * jobs, {{"", multiply(device, jobs)}}};
           }}};
}

std::vector<std::string> kernels() { return {"crypto_sha256", "crypto_xxh64", "crypto_multiply"}; }

const bool kRegistered = register_family({"crypto", kernels, checks, contests});

}  // namespace
}  // namespace crypto
