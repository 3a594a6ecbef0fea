#pragma once

#include <span>
#include <vector>

#include "data.h"

namespace vertex {

struct Found {
  std::vector<int> assignment;  // For each track, its vertex or kNoVertex.
  std::vector<Vertex> vertices;
  // How often the rarer steps acted, so that a test can tell that its events reach them.
  int splits = 0;
  int dropped = 0;
};

// The algorithm as one would write it for one thread: binned, but with no sort and no shared code.
Found find_vertices(std::span<const Track> tracks);

}  // namespace vertex
