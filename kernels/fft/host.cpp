// Bound: each output is within 4 u sqrt(log2 N) |x| of the exact one, where u is the unit roundoff
// and |x| the input's 2-norm. Roundings add as a random walk over the log2 N levels, each about
// 0.6 u |x| strong, so this is several standard deviations above a right kernel's error, and about
// a million times (in float) below that of one wrong twiddle.

#include <fmt/format.h>

#include <map>
#include <span>

#include "base/random.h"
#include "peers.h"
#include "reference.h"
#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"

namespace fft {
namespace {

using namespace assay;

struct Shape {
  std::string kernel;
  bool columns;
  int length;
  int gpu_width;
  int items;
  int cpu_width;
  std::vector<int> gpu_radices, cpu_radices;

  int width(const Device& device) const { return device.traits().one_item_groups ? cpu_width : gpu_width; }
};

template <typename T>
std::vector<T> twiddles_for(const std::vector<int>& radices, bool has_parts_apart) {
  std::vector<T> twiddles;
  long span = 1;
  for (const int radix : radices) {
    for (long r = 1; r < radix && span > 1; ++r) {
      twiddles.resize(twiddles.size() + (2 * span));
      const auto row = std::span(twiddles).last(2 * span);
      for (long k = 0; k < span; ++k) {
        const std::complex<T> root(root_of_unity(r * k, span * radix));
        row[has_parts_apart ? k : 2 * k] = root.real();
        row[has_parts_apart ? span + k : (2 * k) + 1] = root.imag();
      }
    }
    span *= radix;
  }
  return twiddles;
}

struct Signal {
  std::vector<Exact> samples;  // Exact in float.
  std::vector<Exact> spectrum;
  long double energy = 0;
};

const std::vector<Signal>& signals_of(int length) {
  static std::map<int, std::vector<Signal>> made;
  const auto [entry, is_new] = made.try_emplace(length, length > 1024 ? 1 : 3);
  if (!is_new) return entry->second;
  Random random(length);
  for (Signal& signal : entry->second) {
    for (int n = 0; n < length; ++n) {
      signal.samples.push_back(
          {static_cast<float>(random.uniform(-1, 1)), static_cast<float>(random.uniform(-1, 1))});
      signal.energy += std::norm(signal.samples.back());
    }
    signal.spectrum = direct_dft(signal.samples);
  }
  return entry->second;
}

// The direct DFT is too slow to repeat for a batch. So the transforms take a few signals in turn,
// each time with a factor that is exact and differs between neighbours.
template <typename T>
class Problem {
 public:
  Problem(Shape shape, int batch, bool inverse)
      : shape_(std::move(shape)), batch_(batch), inverse_(inverse), input_(batch_ * shape_.length) {
    for (std::size_t t = 0; t < batch_; ++t) {
      const Signal& signal = signal_of(t);
      const long double scale = factor(t);
      for (int n = 0; n < shape_.length; ++n) input_[place(t, n)] = scale * signal.samples[n];
    }
  }

  const std::vector<std::complex<T>>& input() const { return input_; }

  void verify(const std::vector<std::complex<T>>& output) const {
    const int length = shape_.length;
    for (std::size_t t = 0; t < batch_; ++t) {
      const Signal& signal = signal_of(t);
      const long double scale = factor(t);
      const long double bound =
          4 * kRoundoff<T> * std::sqrt(std::log2(length) * signal.energy) * std::fabs(scale);
      for (int k = 0; k < length; ++k) {
        // The inverse transform is the forward one at the opposite frequency.
        const Exact wanted = scale * signal.spectrum[inverse_ ? (length - k) % length : k];
        expect_near("re", place(t, k), output[place(t, k)].real(), wanted.real(), bound);
        expect_near("im", place(t, k), output[place(t, k)].imag(), wanted.imag(), bound);
      }
    }
  }

 private:
  const Signal& signal_of(std::size_t t) const {
    const std::vector<Signal>& signals = signals_of(shape_.length);
    return signals[t % signals.size()];
  }

  static long double factor(std::size_t t) {
    return std::ldexp(t % 2 == 0 ? 1.0 : -1.0, -static_cast<int>(t % 11));
  }

  std::size_t place(std::size_t t, std::size_t n) const {
    return shape_.columns ? (n * batch_) + t : (t * shape_.length) + n;
  }

  Shape shape_;
  std::size_t batch_;
  bool inverse_;
  std::vector<std::complex<T>> input_;
};

template <typename T>
std::pair<Workload, RawBuffer> prepare(Device& device, const Shape& shape, int batch, bool inverse) {
  require(device, sizeof(T) == 8, sizeof(std::complex<T>) * shape.length * shape.width(device));
  const auto problem = std::make_shared<Problem<T>>(shape, batch, inverse);
  Buffer data(device, problem->input());
  const bool is_for_cpu = device.traits().one_item_groups;
  const Buffer twiddles(device,
                        twiddles_for<T>(is_for_cpu ? shape.cpu_radices : shape.gpu_radices, is_for_cpu));
  const Launch launch{shape.kernel,
                      divide_up(batch, shape.width(device)),
                      group_size(device, shape.items),
                      {data, twiddles, batch, int{inverse}}};
  return {{launching(device, {launch}, {twiddles}), [=] { problem->verify(data.read()); },
           [=]() mutable { data.write(problem->input()); }},
          data};
}

template <typename T>
void add_checks(Device& device, const Shape& shape, Checks& checks) {
  for (const bool inverse : {false, true}) {
    // Forward: full groups and a part of one. Inverse: a lone transform.
    const int batch = inverse ? 1 : (2 * shape.width(device)) + 1;
    checks.push_back({fmt::format("{} {}", shape.kernel, inverse ? "inverse" : "forward"),
                      [=, &device] { return prepare<T>(device, shape, batch, inverse).first; }});
  }
}

template <typename T>
Contest contest(Device& device, const Shape& shape) {
  // On a CPU, enough to leave the L2 cache; on a GPU, enough to leave its last level.
  const int bytes = is_large(device) ? 256 << 20 : 8 << 20;
  const int batch = bytes / static_cast<int>(sizeof(std::complex<T>)) / shape.length / kBunch * kBunch;
  const double flops = 5.0 * shape.length * std::log2(shape.length) * batch;  // The customary count.
  auto [workload, data] = prepare<T>(device, shape, batch, false);
  Contest result{Unit::kFlops, flops, {{"", workload}}};
  if (shape.columns) return result;
  // The peer has the kernel's own buffer, so that both find the same in the caches.
  if (const auto peer = plan_peer(device, data, sizeof(T) == 8, shape.length, batch)) {
    workload.run = [=, &device] { return device.time(peer->transform); };
    result.entrants.push_back({peer->name, workload});
  }
  return result;
}

template <typename Visit>
void for_each_shape(Visit visit) {
  using f32 = float;
  using f64 = double;
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define VISIT(layout, length, T, gpu_width, items, gpu_radices, cpu_width, cpu_radices) \
  visit(T{}, Shape{"fft_" #layout "_" #length "_" #T,                                   \
                   std::string_view(#layout) == "columns",                              \
                   length,                                                              \
                   gpu_width,                                                           \
                   items,                                                               \
                   cpu_width,                                                           \
                   {FFT_LIST gpu_radices},                                              \
                   {FFT_LIST cpu_radices}});
  FFT_SHAPES_UP_TO_48K(VISIT)
  FFT_SHAPES_OF_64K(VISIT)
#undef VISIT
  // NOLINTEND(bugprone-macro-parentheses)
}

Checks checks(Device& device) {
  Checks all;
  for_each_shape([&]<typename T>(T, const Shape& shape) {
    // Where static shared memory cannot hold it, the kernel is not compiled.
    if (sizeof(std::complex<T>) * shape.length <= device.traits().shared_bytes)
      add_checks<T>(device, shape, all);
  });
  return all;
}

Contests contests(Device& device) {
  Contests all;
  for_each_shape([&]<typename T>(T, const Shape& shape) {
    if (shape.columns && shape.length != 100 && shape.length != 1024) return;
    all.push_back({shape.kernel, [=, &device] { return contest<T>(device, shape); }});
  });
  return all;
}

#define NAME(layout, length, T, ...) "fft_" #layout "_" #length "_" #T,
std::vector<std::string> kernels() { return {FFT_SHAPES_UP_TO_48K(NAME)}; }
#undef NAME

const bool kRegistered = register_family({"fft", kernels, checks, contests, "fftw", /*is_core=*/true});

}  // namespace
}  // namespace fft
