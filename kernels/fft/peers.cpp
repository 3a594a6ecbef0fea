// Loaded at run time and never linked: FFTW is under the GPL, and cuFFT comes with the CUDA toolkit.

#include "peers.h"

#include "testing/kit/peer_library.h"

namespace fft {
namespace {

using assay::Library;

constexpr int kForward = -1;

// Patient plans take long to make, so they are kept, for each kind of machine.
assay::fs::path file_of_plans(const std::string& prefix, const assay::Device& device) {
  const assay::fs::path folder = assay::installation::setting(assay::kPeerCacheVariable);
  return folder.empty() ? folder : folder / (prefix + assay::hash_text(device.traits().name));
}

// FFTW's own threads take equal parts, and so all wait for one that the machine has slowed. Here they take
// bunches of rows, just as the cpu device's take groups.
std::optional<Peer> plan_fftw(const assay::Device& device, void* data, bool is_double, int length,
                              int batch) {
  const auto library = assay::peer_library(device, is_double ? "libfftw3.so.3" : "libfftw3f.so.3");
  if (!library) return std::nullopt;
  const std::string prefix = is_double ? "fftw_" : "fftwf_";
  // FFTW ignores what another version or a damaged file offers.
  const assay::fs::path plans = file_of_plans(prefix, device);
  library->function<int(const char*)>(prefix + "import_wisdom_from_filename")(plans.c_str());
  constexpr unsigned kPatient = 1U << 5;
  using PlanMany =
      void*(int, const int*, int, void*, const int*, int, int, void*, const int*, int, int, int, unsigned);
  void* plan = library->function<PlanMany>(prefix + "plan_many_dft")(
      1, &length, kBunch, data, nullptr, 1, length, data, nullptr, 1, length, kForward, kPatient);
  if (plan == nullptr) return std::nullopt;
  const std::unique_ptr<char, void (*)(void*)> wisdom(
      library->function<char*()>(prefix + "export_wisdom_to_string")(), std::free);
  if (!plans.empty() && wisdom) assay::write_atomically(plans, wisdom.get());

  auto* execute = library->function<void(void*, void*, void*)>(prefix + "execute_dft");
  const std::size_t row_bytes = length * (is_double ? 16UL : 8UL);
  return Peer{"FFTW", [=, threads = device.traits().compute_units] {
#pragma omp parallel for schedule(guided) num_threads(threads)
                for (int row = 0; row < batch; row += kBunch) {
                  void* first = static_cast<char*>(data) + (row * row_bytes);
                  execute(plan, first, first);
                }
              }};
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
