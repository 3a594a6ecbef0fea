// The place for a target data region's code was noted before its if clause was evaluated, and a && in
// the clause starts new blocks.
// BUG: https://github.com/llvm/llvm-project/pull/70268
// KIND: crash
// AFFECTS: llvm >=17 <18
// SIGNATURE: Basic Block in function 'stage' does not have terminator!
// REQUIRES: host
// RUN: %clang_cc1 -triple x86_64-unknown-linux-gnu -fopenmp -fopenmp-targets=x86_64-unknown-linux-gnu \
// RUN:   -disable-llvm-passes -emit-obj %s -o %t.o
// RUN: llvm-readelf --symbols %t.o | FileCheck %s

// CHECK-DAG: FUNC {{.*}} stage
// CHECK-DAG: UND __tgt_target_data_begin
// CHECK-DAG: UND __tgt_target_data_end
void consume(float *);
void stage(float *buf, int n, int have_gpu) {
#pragma omp target data map(tofrom : buf[0:n]) if (have_gpu && n > 64)
  consume(buf);
}
