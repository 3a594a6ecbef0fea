// Visits a variant inside an optional, and stores the answers through a column-major view.
// LAUNCH: --block 8,4 rand:i32:32:-500..500 out:i64:32
// EXPECT: flat(zip(*rows(arg1, 4))) ==
//   [[-1, value << 33, value * 3 + 1, value % 256 ^ 90][value % 4] for value in arg0]
#include <cuda/std/mdspan>
#include <cuda/std/optional>
#include <cuda/std/tuple>
#include <cuda/std/variant>

namespace lib = cuda::std;
using Item = lib::variant<long long, lib::tuple<short, double>, unsigned char>;

struct Unpack {
  __device__ long long operator()(long long wide) const { return wide * (1LL << 33); }
  __device__ long long operator()(lib::tuple<short, double> pair) const {
    return lib::apply([](short factor, double value) { return factor * value + 1; }, pair);
  }
  __device__ long long operator()(unsigned char byte) const { return byte ^ 90; }
};

__device__ __noinline__ lib::optional<Item> pack(int value) {
  if ((value & 3) == 0) return lib::nullopt;
  if ((value & 3) == 1) return Item{lib::in_place_index<0>, value};
  if ((value & 3) == 2) return Item{lib::in_place_index<1>, short{3}, value};
  return Item{lib::in_place_index<2>, static_cast<unsigned char>(value)};
}

__global__ void run(const int* in, long long* out) {
  const lib::mdspan<const int, lib::extents<int, 4, 8>> values(in);
  const lib::mdspan<long long, lib::dextents<int, 2>, lib::layout_left> answers(out, blockDim.y, blockDim.x);
  const lib::optional<Item> item = pack(values(threadIdx.y, threadIdx.x));
  answers(threadIdx.y, threadIdx.x) = item ? lib::visit(Unpack{}, *item) : -1;
}
