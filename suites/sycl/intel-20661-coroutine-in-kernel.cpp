// A coroutine in device code is neither refused nor supported, and code generation crashes on it.
// BUG: https://github.com/intel/llvm/issues/20661
// KIND: crash
// AFFECTS: dpcpp
// SIGNATURE: Generating code for declaration 'mark'
// SIGNATURE-AND: {{Segmentation fault|exit code 139}}
// REQUIRES: dpcpp-2024+
// RUN: if %sycl -w -std=c++20 -fsycl-device-only %s -o %t.bc 2> %t.err; \
// RUN:   then %llvm-spirv %t.bc -o %t.spv && spirv-dis %t.spv | FileCheck %s; \
// RUN:   else FileCheck %s --check-prefix=REFUSED \
// RUN:   --implicit-check-not='{{Stack dump|in backend}}' < %t.err; fi

// The compiler either emits the device function, or says that it cannot have a coroutine.
// CHECK: OpStore
// REFUSED: error: {{.*(coroutine|co_return)}}
#include <coroutine>

struct Once {
  struct promise_type {
    static void *operator new(std::size_t) noexcept { return nullptr; }
    static void operator delete(void *) noexcept {}
    static Once get_return_object_on_allocation_failure() { return {}; }
    Once get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

Once mark(int *p) { *p = 1; co_return; }

__attribute__((sycl_device)) void run(int *p) { *p = 0; mark(p); }
