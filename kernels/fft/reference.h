#pragma once

#include <complex>
#include <numbers>
#include <vector>

namespace fft {

using Exact = std::complex<long double>;

// e^(-2 pi i numerator / denominator).
inline Exact root_of_unity(long numerator, long denominator) {
  return std::polar(1.0L, -2 * std::numbers::pi_v<long double> * numerator / denominator);
}

// The forward transform by its definition, term by term.
inline std::vector<Exact> direct_dft(const std::vector<Exact>& x) {
  const long length = std::ssize(x);
  std::vector<Exact> roots;
  for (long k = 0; k < length; ++k) roots.push_back(root_of_unity(k, length));
  std::vector<Exact> spectrum;
  for (long k = 0; k < length; ++k) {
    long double re = 0;
    long double im = 0;
    for (long n = 0, power = 0; n < length; ++n, power += k - (power + k >= length ? length : 0)) {
      re += (x[n].real() * roots[power].real()) - (x[n].imag() * roots[power].imag());
      im += (x[n].real() * roots[power].imag()) + (x[n].imag() * roots[power].real());
    }
    spectrum.emplace_back(re, im);
  }
  return spectrum;
}

}  // namespace fft
