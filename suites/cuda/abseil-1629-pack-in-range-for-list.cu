// When a for loop ranges over a braced list that expands a comma expression, cudafe++ puts the list in
// parentheses. The host compiler then reads it as a GNU statement expression.
// BUG: https://github.com/abseil/abseil-cpp/issues/1629
// KIND: rejects-valid
// AFFECTS: nvcc <13.1
// SIGNATURE: parameter packs not expanded with
// SIGNATURE-AND: {{expected .{1,3};.{1,3} before .{1,3}\.\.\..{1,3} token}}
// RUN: %nvcc -std=c++17 -arch=sm_75 %s -o %t
// RUN: %t | FileCheck %s

#include <cstdio>
#include <initializer_list>

template <class... Side> int sumOfSquares(Side... sides) {
  int sum = 0;
  for (int done : {(sum += sides * sides, 1)...}) (void)done;
  return sum;
}

// 4 + 9 + 36.
// CHECK: sum 49{{$}}
int main() { std::printf("sum %d\n", sumOfSquares(2, 3, 6)); }
