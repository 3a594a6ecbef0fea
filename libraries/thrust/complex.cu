// Elementary functions of complex numbers, which the library builds from the bits of their parts.
// LAUNCH: --block 32 rand:f64:64:-3..3 out:f64:64
// EXPECT: [complex(*z) for z in rows(arg1, 2)] ==
//   near((cmath.exp(z) * cmath.sqrt(z) / cmath.cosh(z) + cmath.log(z)
//   for z in (complex(*z) for z in rows(arg0, 2))), 1e-13, 1)
#include <thrust/complex.h>

__global__ void run(const thrust::complex<double>* in, thrust::complex<double>* out) {
  const thrust::complex<double> z = in[threadIdx.x];
  out[threadIdx.x] = thrust::exp(z) * thrust::sqrt(z) / thrust::cosh(z) + thrust::log(z);
}
