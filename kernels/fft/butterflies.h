#pragma once

#include "../portable/portable.h"

// Forward DFTs of a few points, in registers.
namespace fft {

template <typename T>
struct alignas(2 * sizeof(T)) Complex {
  T re, im;
};

// Clang refuses an OpenCL kernel's pointer to a specialisation that it has not yet instantiated:
// see the case llvm-58590.
template struct Complex<f32>;
template struct Complex<f64>;

template <typename T>
DEVICE Complex<T> operator+(Complex<T> a, Complex<T> b) {
  return {a.re + b.re, a.im + b.im};
}

template <typename T>
DEVICE Complex<T> operator-(Complex<T> a, Complex<T> b) {
  return {a.re - b.re, a.im - b.im};
}

template <typename T>
DEVICE Complex<T> operator*(Complex<T> a, Complex<T> b) {
  return {(a.re * b.re) - (a.im * b.im), (a.re * b.im) + (a.im * b.re)};
}

template <typename T>
DEVICE Complex<T> scale(Complex<T> a, double factor) {
  return {a.re * T(factor), a.im * T(factor)};
}

// Times -i: a quarter turn in the forward direction.
template <typename T>
DEVICE Complex<T> quarter_turn(Complex<T> a) {
  return {a.im, -a.re};
}

template <typename T>
DEVICE Complex<T> eighth_turn(Complex<T> a) {
  return scale(a + quarter_turn(a), 0.70710678118654752440);
}

template <typename T>
DEVICE void dft2(Complex<T>& a, Complex<T>& b) {
  const Complex<T> sum = a + b;
  b = a - b;
  a = sum;
}

template <typename T>
DEVICE void dft(Complex<T> (&x)[4]) {
  dft2(x[0], x[2]);
  dft2(x[1], x[3]);
  const Complex<T> odd_sum = x[1];
  const Complex<T> odd_difference = quarter_turn(x[3]);
  x[1] = x[2] + odd_difference;
  x[3] = x[2] - odd_difference;
  x[2] = x[0] - odd_sum;
  x[0] = x[0] + odd_sum;
}

template <typename T>
DEVICE void dft(Complex<T> (&x)[5]) {
  constexpr double kCos1 = 0.30901699437494742410;
  constexpr double kCos2 = -0.80901699437494742410;
  constexpr double kSin1 = 0.95105651629515357212;
  constexpr double kSin2 = 0.58778525229247312917;
  dft2(x[1], x[4]);
  dft2(x[2], x[3]);
  const Complex<T> even1 = x[0] + scale(x[1], kCos1) + scale(x[2], kCos2);
  const Complex<T> even2 = x[0] + scale(x[1], kCos2) + scale(x[2], kCos1);
  const Complex<T> odd1 = quarter_turn(scale(x[4], kSin1) + scale(x[3], kSin2));
  const Complex<T> odd2 = quarter_turn(scale(x[4], kSin2) - scale(x[3], kSin1));
  x[0] = x[0] + x[1] + x[2];
  x[1] = even1 + odd1;
  x[4] = even1 - odd1;
  x[2] = even2 + odd2;
  x[3] = even2 - odd2;
}

// Joins the transforms of the even and the odd points, the latter already twiddled.
template <typename T, int Half>
DEVICE void join_halves(Complex<T> (&even)[Half], Complex<T> (&odd)[Half], Complex<T> (&x)[2 * Half]) {
  UNROLL for (int k = 0; k < Half; ++k) {
    x[k] = even[k] + odd[k];
    x[k + Half] = even[k] - odd[k];
  }
}

template <typename T>
DEVICE void dft(Complex<T> (&x)[8]) {
  Complex<T> even[] = {x[0], x[2], x[4], x[6]};
  Complex<T> odd[] = {x[1], x[3], x[5], x[7]};
  dft(even);
  dft(odd);
  odd[1] = eighth_turn(odd[1]);
  odd[2] = quarter_turn(odd[2]);
  odd[3] = quarter_turn(eighth_turn(odd[3]));
  join_halves(even, odd, x);
}

// Taking the odd points from 5 on turns their twiddles into signs (the prime-factor algorithm).
template <typename T>
DEVICE void dft(Complex<T> (&x)[10]) {
  Complex<T> even[] = {x[0], x[2], x[4], x[6], x[8]};
  Complex<T> odd[] = {x[5], x[7], x[9], x[1], x[3]};
  dft(even);
  dft(odd);
  odd[1] = scale(odd[1], -1);
  odd[3] = scale(odd[3], -1);
  join_halves(even, odd, x);
}

template <typename T>
DEVICE void dft(Complex<T> (&x)[16]) {
  constexpr T kCos = 0.92387953251128675613;
  constexpr T kSin = 0.38268343236508977173;
  Complex<T> even[] = {x[0], x[2], x[4], x[6], x[8], x[10], x[12], x[14]};
  Complex<T> odd[] = {x[1], x[3], x[5], x[7], x[9], x[11], x[13], x[15]};
  dft(even);
  dft(odd);
  UNROLL for (int k = 0; k < 8; k += 4) {
    odd[k + 1] = odd[k + 1] * Complex<T>{kCos, -kSin};
    odd[k + 2] = eighth_turn(odd[k + 2]);
    odd[k + 3] = odd[k + 3] * Complex<T>{kSin, -kCos};
  }
  UNROLL for (int k = 4; k < 8; ++k) odd[k] = quarter_turn(odd[k]);
  join_halves(even, odd, x);
}

}  // namespace fft
