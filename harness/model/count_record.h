#pragma once

#include <array>
#include <cstdint>

// The file that assay-count writes for each program that a process runs: a Header, then the Images, the
// Blocks and the Frames. It is empty until that program ends.
namespace assay::counter {

inline constexpr std::int64_t kInstructionsPerSample = 16384;
inline constexpr int kLongestPath = 4096;

struct Header {
  std::uint64_t instructions;
  std::uint64_t peak_heap;  // Bytes.
  std::uint32_t images, blocks, frames;
};

// A program or a library. The first is the program.
struct Image {
  std::uint32_t start, end;
  std::array<char, kLongestPath> path;
};

// Instructions that are executed together.
struct Block {
  std::uint64_t executions;
  std::uint32_t address, instructions;
};

// A node of the tree of sampled call stacks. It comes after its caller, and the first is the root.
struct Frame {
  std::uint32_t caller, address, samples;
};

}  // namespace assay::counter
