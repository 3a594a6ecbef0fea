// Instantiates a parallel algorithm over nested iterator adaptors.
// NOT-EXECUTED: the library's host code sets up and launches its kernels
#include "unmarked_guides.h"

// The library itself.
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform_reduce.h>

struct Weigh {
  __host__ __device__ double operator()(cuda::std::tuple<float, int> item) const {
    return cuda::std::get<0>(item) * cuda::std::get<1>(item);
  }
};

double moment(const float* values, const int* order, int count) {
  const auto items = thrust::make_zip_iterator(thrust::make_permutation_iterator(values, order),
                                               thrust::counting_iterator<int>(0));
  return thrust::transform_reduce(thrust::device, items, items + count, Weigh{}, 0.0, cuda::std::plus<>{});
}
