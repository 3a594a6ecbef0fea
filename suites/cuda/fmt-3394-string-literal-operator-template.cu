// Since C++20, a literal operator template may take a string as one parameter of class type. The front end
// holds it to the older rule if that class's template arguments are left to be deduced.
// BUG: https://github.com/fmtlib/fmt/issues/3394
// KIND: rejects-valid
// AFFECTS: nvcc <12.2
// SIGNATURE: a literal operator template must have a template parameter list equivalent to "<char ...>"
// RUN: %nvcc -std=c++20 -arch=sm_75 -ptx %s -o %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
// RUN: %assay exec %t.ptx --device ptx-sim --kernel store out:i32:1 | FileCheck %s

template <int size> struct Word {
  int letters;
  constexpr Word(const char (&)[size]) : letters(size - 1) {}
};

template <Word word> constexpr int operator""_letters() { return word.letters; }
constexpr int letters = "offload"_letters;

// CHECK: arg0: 7{{$}}
extern "C" __global__ void store(int *out) { *out = letters; }
