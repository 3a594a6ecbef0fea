// Loaded at run time and never linked: FFTW is under the GPL, and cuFFT comes with the CUDA toolkit.

#include "peers.h"

#include "testing/kit/peer_library.h"

namespace fft {
namespace {

using assay::Library;

constexpr int kForward = -1;

// Patient plans take a minute or so to make, so they are kept, for each kind of machine.
assay::fs::path file_of_plans(const std::string& prefix, const assay::Device& device) {
  const assay::fs::path folder = assay::installation::setting(assay::kPeerCacheVariable);
  return folder.empty() ? folder : folder / (prefix + assay::hash_text(device.traits().name));
}

std::optional<Peer> plan_fftw(const assay::Device& device, void* data, bool is_double, int length,
                              int batch) {
  // The OpenMP build shares its threads with the cpu device, and brings the main library along.
  const auto found = assay::peer_library(device, is_double ? "libfftw3_omp.so.3" : "libfftw3f_omp.so.3");
  if (!found) return std::nullopt;
  const Library& library = *found;
  const std::string prefix = is_double ? "fftw_" : "fftwf_";
  constexpr unsigned kPatient = 1U << 5;
  library.function<int()>(prefix + "init_threads")();
  library.function<void(int)>(prefix + "plan_with_nthreads")(device.traits().compute_units);
  // FFTW ignores what another version or a damaged file offers.
  const assay::fs::path plans = file_of_plans(prefix, device);
  library.function<int(const char*)>(prefix + "import_wisdom_from_filename")(plans.c_str());
  using PlanMany =
      void*(int, const int*, int, void*, const int*, int, int, void*, const int*, int, int, int, unsigned);
  void* plan = library.function<PlanMany>(prefix + "plan_many_dft")(
      1, &length, batch, data, nullptr, 1, length, data, nullptr, 1, length, kForward, kPatient);
  if (plan == nullptr) return std::nullopt;
  const std::unique_ptr<char, void (*)(void*)> wisdom(
      library.function<char*()>(prefix + "export_wisdom_to_string")(), std::free);
  if (!plans.empty() && wisdom) assay::write_atomically(plans, wisdom.get());
  return Peer{"FFTW", [plan, execute = library.function<void(void*)>(prefix + "execute")] { execute(plan); }};
}

std::optional<Peer> plan_cufft(void* data, bool is_double, int length, int batch) {
  const Library library({"libcufft.so.12", "libcufft.so.11", "/usr/local/cuda/lib64/libcufft.so"});
  constexpr int kC2C = 0x29;
  constexpr int kZ2Z = 0x69;
  int plan = 0;
  if (!library || library.function<int(int*, int, int, int)>("cufftPlan1d")(
                      &plan, length, is_double ? kZ2Z : kC2C, batch) != 0) {
    return std::nullopt;
  }
  auto* execute = library.function<int(int, void*, void*, int)>(is_double ? "cufftExecZ2Z" : "cufftExecC2C");
  return Peer{"cuFFT", [=] { execute(plan, data, data, kForward); }};
}

}  // namespace

std::optional<Peer> plan_peer(const assay::Device& device, const assay::RawBuffer& data, bool is_double,
                              int length, int batch) {
  const assay::DeviceTraits& traits = device.traits();
  if (traits.one_item_groups) return plan_fftw(device, data.address(), is_double, length, batch);
  if (traits.is_cuda) return plan_cufft(data.address(), is_double, length, batch);
  return std::nullopt;
}

}  // namespace fft
