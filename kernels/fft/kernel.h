// Batched complex FFT, in place: Stockham's algorithm, with each pass in registers and an exchange
// through shared memory (LDS) between passes. Stands for rocFFT.

#include "butterflies.h"
#include "shapes.h"

namespace fft {

enum class Layout { rows, columns };

template <Layout Form, int Length, typename Real, int Width, int Items>
struct Shape {
  using T = Real;
  static constexpr int kLength = Length;
  static constexpr int kWidth = Width;  // Transforms in a group.
  static constexpr int kItems = Items;
  static constexpr int kPoints = Length * Width;
  static constexpr bool kColumns = Form == Layout::columns;

  // Whether neighbouring items take the same butterfly of neighbouring transforms. That coalesces
  // the columns' accesses, and on the CPU fills a vector where the radices cannot.
  static constexpr bool kAcross = kColumns || (gpu::kOneItem && Length % 8 != 0);

  // A word of padding after every 32 spreads the first pass's strided stores over the banks.
  static constexpr bool kPadded = !gpu::kOneItem && kPoints * sizeof(Complex<T>) < 40000;
  static constexpr int kStored = kPoints + (kPadded ? kPoints / 32 : 0);

  // A lone item has no registers for a whole pass, so it goes to and fro between two planes.
  static constexpr int kPlanes = gpu::kOneItem ? 2 : 1;

  struct Tile {
    T re[kPlanes][kStored], im[kPlanes][kStored];
  };

  static DEVICE int place(int transform, int element) {
    const int index = kAcross ? (element * Width) + transform : (transform * Length) + element;
    return kPadded ? index + (index >> 5) : index;
  }

  // Calls body(slot, transform, block, k) for this item's butterflies of a pass.
  template <int Blocks, int Span, typename Body>
  static DEVICE void for_each_butterfly(Body body) {
    if constexpr (kAcross) {
      gpu::for_each_point<Items, Blocks, Span, Width>([&](int slot, int block, int k, int transform)
                                                          INLINE { body(slot, transform, block, k); });
    } else {
      gpu::for_each_point<Items, Width, Blocks, Span>(body);
    }
  }
};

// A group's transforms in global memory. The last group may have fewer than it has room for.
// Memory is read and written part by part: a loop that copies a Complex whole is not vectorised.
template <typename S, bool Full>
struct Batch {
  using T = typename S::T;
  GLOBAL Complex<T>* first;
  i64 columns;
  int count;
  T sign;  // The inverse is the forward transform between two conjugations.

  DEVICE i64 offset(i64 transform, i64 element) const {
    return S::kColumns ? (element * columns) + transform : (transform * S::kLength) + element;
  }

  DEVICE Complex<T> load(int transform, int element) const {
    if (!Full && transform >= count) return {};
    const GLOBAL Complex<T>& value = first[offset(transform, element)];
    return {value.re, value.im * sign};
  }

  DEVICE void store(int transform, int element, Complex<T> value) const {
    if (!Full && transform >= count) return;
    GLOBAL Complex<T>& place = first[offset(transform, element)];
    place.re = value.re;
    place.im = value.im * sign;
  }
};

// For a CPU's vectors, the real parts of a row come first and then the imaginary ones.
template <int Span, typename T>
DEVICE Complex<T> twiddle_in(const GLOBAL Complex<T>* row, int k) {
  if constexpr (!gpu::kOneItem) return {row[k].re, row[k].im};
  const auto* parts = reinterpret_cast<const GLOBAL T*>(row);
  return {parts[k], parts[Span + k]};
}

// One pass, then the later ones. `Span` is the length of the transforms that earlier passes made;
// `twiddles` holds (Radix - 1) x Span factors for each pass but the first, which reads no `Plane`.
template <typename S, int Plane, int Span, int Radix, int... Later, typename Data>
DEVICE void run_passes(Data data, typename S::Tile& tile, const GLOBAL Complex<typename S::T>* twiddles) {
  using T = typename S::T;
  constexpr bool kFirst = Span == 1;
  constexpr bool kLast = sizeof...(Later) == 0;
  constexpr int kStride = S::kLength / Radix;
  constexpr int kSlots = S::kPoints / Radix / S::kItems;
  constexpr int kNextPlane = (Plane + 1) % S::kPlanes;
  constexpr bool kHolds = kNextPlane == Plane;
  T held_re[Radix][kHolds ? kSlots : 1];
  T held_im[Radix][kHolds ? kSlots : 1];
  const auto put = [&](int transform, int block, int k, int r, T re, T im) INLINE {
    const int place = S::place(transform, (((block * Radix) + r) * Span) + k);
    tile.re[kNextPlane][place] = re;
    tile.im[kNextPlane][place] = im;
  };

  S::template for_each_butterfly<kStride / Span, Span>([&](int slot, int transform, int block, int k) INLINE {
    Complex<T> x[Radix];
    UNROLL for (int r = 0; r < Radix; ++r) {
      const int element = (block * Span) + k + (r * kStride);
      if constexpr (kFirst) {
        x[r] = data.load(transform, element);
      } else {
        const int place = S::place(transform, element);
        x[r] = {tile.re[Plane][place], tile.im[Plane][place]};
        if (r == 0) continue;
        x[r] = x[r] * twiddle_in<Span, T>(twiddles + ((r - 1) * Span), k);
      }
    }
    dft(x);
    UNROLL for (int r = 0; r < Radix; ++r) {
      if constexpr (kLast) {
        data.store(transform, k + (r * Span), x[r]);
      } else if constexpr (kHolds) {
        held_re[r][slot] = x[r].re;
        held_im[r][slot] = x[r].im;
      } else {
        put(transform, block, k, r, x[r].re, x[r].im);
      }
    }
  });

  if constexpr (kHolds && !kLast) {
    if constexpr (!kFirst) gpu::barrier();  // Every item has read the tile.
    S::template for_each_butterfly<kStride / Span, Span>([&](int slot, int transform, int block,
                                                             int k) INLINE {
      UNROLL for (int r = 0; r < Radix; ++r) put(transform, block, k, r, held_re[r][slot], held_im[r][slot]);
    });
    gpu::barrier();
  }
  if constexpr (!kLast) {
    run_passes<S, kNextPlane, Span * Radix, Later...>(data, tile,
                                                      twiddles + (kFirst ? 0 : (Radix - 1) * Span));
  }
}

template <typename S, int... Radices>
DEVICE void transform(GLOBAL Complex<typename S::T>* data, const GLOBAL Complex<typename S::T>* twiddles,
                      int batch, int inverse, typename S::Tile& tile) {
  using T = typename S::T;
  const int first = gpu::group() * S::kWidth;
  data += S::kColumns ? first : i64{first} * S::kLength;
  const T sign = inverse != 0 ? -1 : 1;
  // A GPU predicates the accesses at no cost; a CPU's vectors need a path without.
  if (S::kWidth == 1 || (gpu::kOneItem && first + S::kWidth <= batch)) {
    run_passes<S, 0, 1, Radices...>(Batch<S, true>{data, batch, S::kWidth, sign}, tile, twiddles);
  } else {
    run_passes<S, 0, 1, Radices...>(Batch<S, false>{data, batch, batch - first, sign}, tile, twiddles);
  }
}

}  // namespace fft

#ifdef ONE_ITEM_GROUPS
#define FFT_RADICES(gpu, cpu) FFT_LIST cpu
#else
#define FFT_RADICES(gpu, cpu) FFT_LIST gpu
#endif

#define FFT_KERNEL(layout, length, T, gpu_width, items, gpu_radices, cpu_width, cpu_radices)                \
  KERNEL(fft_##layout##_##length##_##T, items,                                                              \
         (GLOBAL fft::Complex<T> * data, const GLOBAL fft::Complex<T>* twiddles, int batch, int inverse)) { \
    using Shape = fft::Shape<fft::Layout::layout, length, T, gpu::kOneItem ? cpu_width : gpu_width,         \
                             gpu::group_size<items>>;                                                       \
    SHARED(Shape::Tile, tile);                                                                              \
    fft::transform<Shape, FFT_RADICES(gpu_radices, cpu_radices)>(data, twiddles, batch, inverse, tile);     \
  }

FFT_SHAPES_UP_TO_48K(FFT_KERNEL)
#if SHARED_BYTES >= 65536
FFT_SHAPES_OF_64K(FFT_KERNEL)
#endif
