// Jump threading leaves an insertvalue that is its own operand in a loop that never runs, and
// simplifyExtractValueInst, called for correlated value propagation, follows that chain for ever.
// BUG: https://github.com/llvm/llvm-project/issues/187381
// KIND: hang
// AFFECTS: dpcpp >=2024
// SIGNATURE: killed at the time limit
// TIMEOUT: 3
// REQUIRES: host
// RUN: %clang -x c++ -std=c++17 -march=haswell -fPIC -O3 -c %s -o %t.o
// RUN: ld.lld -shared %t.o -o %t.so
// RUN: %assay exec %t.so --kernel argmax buf:i8:3,9,-4,9 i64:4 out:i8:1 out:i64:1 | FileCheck %s

// CHECK: arg2: 9{{$}}
// CHECK: arg3: 1{{$}}
#define INLINE inline __attribute__((always_inline))

struct Pair {
  signed char value;
  unsigned long index;
};

INLINE Pair better(Pair a, Pair b) {
  const bool b_wins = b.value > a.value || (b.value == a.value && b.index < a.index);
  return {b_wins ? b.value : a.value, b_wins ? b.index : a.index};
}

INLINE Pair by_words(Pair pair) {
  union {
    Pair pair;
    unsigned words[4];
  } parts{pair};
  for (int i = 0; i < 4; ++i) parts.words[i] = parts.words[i];
  return parts.pair;
}

INLINE int lanes() { return 1; }

INLINE Pair scan(const signed char *in, unsigned long length) {
  Pair best = {-128, ~0UL};
  for (unsigned long i = 0; i < length; ++i) best = better(best, {in[i], i});
  return best;
}

extern "C" void argmax(const signed char *in, unsigned long length, signed char *value, unsigned long *index) {
  Pair best = scan(in, length);
  for (int mask = lanes() / 2; mask > 0; mask /= 2) best = better(best, by_words(best));
  *value = best.value;
  *index = best.index;
}
