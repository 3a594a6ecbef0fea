// At -O0, the pass that moves printf's format to the constant address space crashed on a format that
// is read from a variable. (The trigger is inferred from the report's stack trace.)
// BUG: https://github.com/intel/llvm/issues/15183
// KIND: crash
// AFFECTS: dpcpp <2025
// SIGNATURE: SYCLMutatePrintfAddrspacePass
// SIGNATURE-AND: {{Segmentation fault|exit code 139}}
// REQUIRES: dpcpp-2024+
// RUN: if %sycl -w -O0 -fsycl-device-only %s -o %t.bc 2> %t.err; \
// RUN:   then %llvm-spirv %t.bc -o %t.spv && spirv-dis %t.spv | FileCheck %s; \
// RUN:   else FileCheck %s --check-prefix=REFUSED \
// RUN:   --implicit-check-not='{{Stack dump|in backend}}' < %t.err; fi

// The compiler either emits the call, or says what is wrong with the format.
// CHECK: OpExtInst {{.*}} printf
// REFUSED: error: {{.*(printf|format)}}
#include <sycl/sycl.hpp>

void announce(sycl::queue &q, int round) {
  q.single_task([=] {
    static const char *__attribute__((opencl_constant)) banner = "round %d\n";
    sycl::ext::oneapi::experimental::printf(banner, round);
  });
}
