#pragma once

#include "cluster.h"

// From a tree to one vertex or two. One item takes a whole tree and sums in the order of z, where
// the original's float atomics sum in any order.
namespace vertex {

// The tracks in [first, last] whose label is `label`.
struct Members {
  int first, last, label;
};

struct Mean {
  double weight = 0;
  double weighted_z = 0;

  DEVICE void add(float z, float variance) {
    weight += 1.0 / variance;
    weighted_z += z * (1.0 / variance);
  }
  DEVICE double z() const { return weighted_z / weight; }
};

struct Fit {
  double z, weight, chi2, pt2;
  int degrees;
};

// A tree's range may hold other trees' tracks, whose labels other items are changing.
template <typename Visit>
DEVICE void for_each_member(Sorted sorted, int root, Members members, Visit visit) {
  for (int i = members.first; i <= members.last; ++i) {
    if (sorted.root[i] == root && sorted.label[i] == members.label) visit(i);
  }
}

// Drops the tracks whose chi2 against the mean is above `cut`.
DEVICE Fit fit(const GLOBAL Track* tracks, Sorted sorted, int root, Members members, double cut) {
  Mean mean;
  for_each_member(sorted, root, members, [&](int i) INLINE { mean.add(sorted.z[i], sorted.variance[i]); });
  Fit result{mean.z(), mean.weight, 0, 0, -1};
  for_each_member(sorted, root, members, [&](int i) INLINE {
    const double dz = sorted.z[i] - result.z;
    const double chi2 = dz * dz / sorted.variance[i];
    if (chi2 > cut) {
      sorted.label[i] = kNoVertex;
    } else {
      result.chi2 += chi2;
      result.pt2 += tracks[sorted.number[i]].pt2;
      ++result.degrees;
    }
  });
  return result;
}

// Weighted 2-means from a cut at `z`. In one dimension each round only moves the cut, so the result
// is the first track of the upper part, or 0 if the vertex stays whole.
DEVICE int find_split(Sorted sorted, int root, Members members, double z) {
  int previous = -1;
  for (int round = 1;; ++round) {
    Mean lower;
    Mean upper;
    int first_upper = 0;
    for_each_member(sorted, root, members, [&](int i) INLINE {
      if (sorted.z[i] < z) return lower.add(sorted.z[i], sorted.variance[i]);
      if (upper.weight == 0) first_upper = i;
      upper.add(sorted.z[i], sorted.variance[i]);
    });
    if (lower.weight == 0 || upper.weight == 0) return 0;
    if (first_upper == previous || round == kSplitRounds) {
      const double gap = upper.z() - lower.z();
      return gap * gap / ((1 / lower.weight) + (1 / upper.weight)) >= kSplitMinSeparation ? first_upper : 0;
    }
    previous = first_upper;
    z = (lower.z() + upper.z()) / 2;
  }
}

}  // namespace vertex
