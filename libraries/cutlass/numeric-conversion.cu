// Converts arrays of floats to packed halves, and to bytes.
// LAUNCH: --block 16 rand:f32:128:-128..127 out:f16:128 out:i8:128
// EXPECT: [rounded(half, "e") for half in arg1] == [rounded(rounded(value, "f"), "e") for value in arg0]
// EXPECT: arg2 == [round(value) for value in arg0]
#include <cutlass/array.h>
#include <cutlass/numeric_conversion.h>

template <typename T>
using Eight = cutlass::Array<T, 8>;

__global__ void run(const Eight<float>* in, Eight<cutlass::half_t>* halves, Eight<int8_t>* bytes) {
  halves[threadIdx.x] = cutlass::NumericArrayConverter<cutlass::half_t, float, 8>()(in[threadIdx.x]);
  bytes[threadIdx.x] = cutlass::NumericArrayConverter<int8_t, float, 8>()(in[threadIdx.x]);
}
