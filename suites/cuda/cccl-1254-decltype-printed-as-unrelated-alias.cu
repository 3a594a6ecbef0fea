// cudafe++ takes two dependent decltypes for the same type. It hands the host compiler an unrelated alias
// template, which nothing here uses, in place of a local typedef. (The cause is inferred from the message.)
// BUG: https://github.com/NVIDIA/cccl/issues/1254
// KIND: rejects-valid
// AFFECTS: nvcc <12.5
// SIGNATURE: {{no type named .{1,3}Element.{1,3} in .{1,3}Sortable<int>}}
// NOTE: In the report, the alias comes with the headers of CUDA 12.2. Trilinos met it too, in its issue 12237.
// RUN: %nvcc -std=c++17 -arch=sm_75 %s -o %t
// RUN: %t | FileCheck %s

#include <cstdio>

struct Yes {};
template <template <class...> class Test, class... Types> Yes probe(int);
template <template <class...> class Test, class... Types> using Passes = decltype(probe<Test, Types...>(0));
template <class T> using OrderOf = typename T::Order;
template <class T> using Sortable = Passes<OrderOf, T>;

template <class T> struct Row {
  using Element = T;
  T first;
};
template <class T> struct Table {
  Row<T> row;
};
template <class T> struct Handle {
  T *object;
  T *operator->() const { return object; }
};

template <class T> struct Reader {
  Handle<Table<T>> table;
  T first() {
    typedef decltype(table->row) Line;
    typename Line::Element value = table->row.first;
    return value;
  }
};

// CHECK: first 42{{$}}
int main() {
  Table<int> table{{42}};
  std::printf("first %d\n", Reader<int>{{&table}}.first());
}
