#pragma once

#include "../portable/portable.h"
#include "data.h"

// From tracks to trees: sort by z, count neighbours, and link each track to a denser one.
namespace vertex {

constexpr int kGroup = gpu::group_size<kItems>;

struct Bins {
  int start[kBins + 1];
  int cursor[kBins];
};

// One event's tracks, in the order of z and then of their number. Sorting undoes the order in which
// items happened to reach a bin, so that everything after it is deterministic.
struct Sorted {
  int count;
  GLOBAL float* z;
  GLOBAL float* variance;
  GLOBAL float* binned_z;  // On the way: in the order of the bins only.
  GLOBAL int* number;      // In the input.
  GLOBAL int* density;
  GLOBAL int* link;
  GLOBAL int* root;
  GLOBAL int* label;
};

DEVICE int bin_of(float z) {
  return static_cast<int>(gpu::min(gpu::max((z * 10) + (kBins / 2.0F), 0.0F), kBins - 1.0F));
}

// Turns the counts in start[1...] into the start of each bin, and sets the cursors to them.
DEVICE void scan(Bins& bins) {
  for (int reach = 1; reach < kBins; reach *= 2) {
    gpu::barrier();
    for (int bin = gpu::item(); bin < kBins; bin += kGroup) {
      bins.cursor[bin] = bins.start[bin + 1] + bins.start[gpu::max(bin + 1 - reach, 0)];
    }
    gpu::barrier();
    for (int bin = gpu::item(); bin < kBins; bin += kGroup) bins.start[bin + 1] = bins.cursor[bin];
  }
  gpu::barrier();
  for (int bin = gpu::item(); bin < kBins; bin += kGroup) bins.cursor[bin] = bins.start[bin];
  gpu::barrier();
}

DEVICE void sort_by_z(const GLOBAL Track* tracks, Sorted sorted, Bins& bins) {
  GLOBAL int* binned_number = sorted.link;  // Free until the links are made.
  GLOBAL float* binned_z = sorted.binned_z;

  for (int bin = gpu::item(); bin <= kBins; bin += kGroup) bins.start[bin] = 0;
  gpu::barrier();
  for (int i = gpu::item(); i < sorted.count; i += kGroup)
    gpu::shared_add(&bins.start[bin_of(tracks[i].z) + 1], 1);
  scan(bins);
  for (int i = gpu::item(); i < sorted.count; i += kGroup) {
    const int place = gpu::shared_add(&bins.cursor[bin_of(tracks[i].z)], 1);
    binned_number[place] = i;
    binned_z[place] = tracks[i].z;
  }
  gpu::barrier();
  for (int i = gpu::item(); i < sorted.count; i += kGroup) {
    const float z = binned_z[i];
    const int number = binned_number[i];
    const int bin = bin_of(z);
    int place = bins.start[bin];
    for (int j = bins.start[bin]; j < bins.start[bin + 1]; ++j) {
      place += int{binned_z[j] < z} | (int{binned_z[j] == z} & int{binned_number[j] < number});
    }
    sorted.z[place] = z;
    sorted.variance[place] = tracks[number].variance;
    sorted.number[place] = number;
  }
  gpu::barrier();
}

DEVICE int are_compatible(float dz, float summed_variance) {
  return int{__builtin_fabsf(dz) <= kEps} & int{dz * dz <= kMaxPairChi2 * summed_variance};
}

DEVICE void count_neighbours(Sorted sorted, const Bins& bins) {
  for (int i = gpu::item(); i < sorted.count; i += kGroup) {
    const float z = sorted.z[i];
    const float variance = sorted.variance[i];
    int neighbours = 0;
    if (variance <= kMaxSeedVariance) {
      const int end = bins.start[gpu::min(bin_of(z) + 2, int{kBins})];
      for (int j = bins.start[gpu::max(bin_of(z) - 1, 0)]; j < end; ++j) {
        neighbours += are_compatible(sorted.z[j] - z, sorted.variance[j] + variance);
      }
      --neighbours;  // Itself.
    }
    sorted.density[i] = neighbours;
  }
  gpu::barrier();
}

// Walking from track i by `step`, the first compatible track of at least `density`, or i if none is
// within `reach`.
DEVICE int first_denser(Sorted sorted, int i, int step, int density, float reach) {
  for (int j = i + step; j >= 0 && j < sorted.count; j += step) {
    const float dz = sorted.z[j] - sorted.z[i];
    if (__builtin_fabsf(dz) > reach) break;
    const int compatible = are_compatible(dz, sorted.variance[j] + sorted.variance[i]);
    if ((int{sorted.density[j] >= density} & compatible) != 0) return j;
  }
  return i;
}

// Of equally dense tracks the lower is the denser, and of equally near ones the lower the nearer.
DEVICE void link_to_roots(Sorted sorted) {
  for (int i = gpu::item(); i < sorted.count; i += kGroup) {
    const int below = first_denser(sorted, i, -1, sorted.density[i], kEps);
    const float gap = below == i ? kEps : sorted.z[i] - sorted.z[below];
    const int above = first_denser(sorted, i, 1, sorted.density[i] + 1, gap);
    sorted.link[i] = above != i && (below == i || sorted.z[above] - sorted.z[i] < gap) ? above : below;
  }
  gpu::barrier();
  for (int i = gpu::item(); i < sorted.count; i += kGroup) {
    int root = i;
    while (sorted.link[root] != root) root = sorted.link[root];
    sorted.root[i] = root;
  }
  gpu::barrier();
}

}  // namespace vertex
