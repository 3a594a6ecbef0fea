// A defaulted virtual destructor was inferred to be device code too, so an explicit instantiation
// emitted it for the device, with its call to a function that only the host has.
// BUG: https://github.com/llvm/llvm-project/issues/108548
// KIND: invalid-output
// AFFECTS: llvm <20, llvm >=23, dpcpp <2025
// SIGNATURE: .extern .func _Z15release_on_hostv
// NOTE: Repaired in 20, and back in 23.
// RUN: %cuda --offload-arch=sm_75 -std=c++20 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not=release_on_host < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

void release_on_host();

struct Handle {
  constexpr ~Handle() {
    if (!__builtin_is_constant_evaluated()) release_on_host();
  }
};
template <class T> struct Owner {
  Handle handle;
  virtual ~Owner() = default;
};
template struct Owner<int>;

// No device code uses an Owner, so nothing may refer to the host's function.
// CHECK: .entry unrelated(
extern "C" __attribute__((global)) void unrelated() {}
