#pragma once

#include "../portable/portable.h"

// An operation is a Partial result, the identity, and how to make, combine and store them.
namespace reduce {

template <typename T>
constexpr bool kIsInteger = T(0.5) == 0;

template <typename T>
DEVICE T highest() {
  if constexpr (kIsInteger<T>) {
    return static_cast<T>(~u64{0} >> (65 - (8 * sizeof(T))));
  } else {
    return __builtin_huge_valf();
  }
}

template <typename T>
DEVICE T lowest() {
  return static_cast<T>(-highest<T>() - T(kIsInteger<T>));
}

template <typename T>
struct OfValues {
  using Partial = T;
  static DEVICE T of(T value, i64 /*index*/) { return value; }
  static DEVICE void store(T result, GLOBAL T* value, GLOBAL i64* /*index*/) { *value = result; }
};

// Of integers, modulo their width.
template <typename T>
struct sum : OfValues<T> {
  static DEVICE T identity() { return 0; }
  static DEVICE T combine(T a, T b) {
    if constexpr (kIsInteger<T>) {
      return static_cast<T>(static_cast<u64>(a) + static_cast<u64>(b));
    } else {
      return a + b;
    }
  }
};

template <typename T>
struct min : OfValues<T> {
  static DEVICE T identity() { return highest<T>(); }
  static DEVICE T combine(T a, T b) { return gpu::min(a, b); }
};

template <typename T>
struct max : OfValues<T> {
  static DEVICE T identity() { return lowest<T>(); }
  static DEVICE T combine(T a, T b) { return gpu::max(a, b); }
};

// The first of the greatest. Of nothing the index is -1, which as unsigned loses every tie.
template <typename T>
struct argmax {
  struct Partial {
    T value;
    u64 index;
  };
  static DEVICE Partial identity() { return {lowest<T>(), ~u64{0}}; }
  static DEVICE Partial of(T value, i64 index) { return {value, static_cast<u64>(index)}; }
  static DEVICE Partial combine(Partial a, Partial b) {
    const bool b_wins = b.value > a.value || (b.value == a.value && b.index < a.index);
    return {b_wins ? b.value : a.value, b_wins ? b.index : a.index};
  }
  static DEVICE void store(Partial result, GLOBAL T* value, GLOBAL i64* index) {
    *value = result.value;
    *index = static_cast<i64>(result.index);
  }
};

}  // namespace reduce
