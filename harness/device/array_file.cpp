#include "device/array_file.h"

#include <cstring>

#include "base/error.h"
#include "base/regex.h"

namespace assay {
namespace {

// The format is that of NumPy's manual, under numpy.lib.format.
constexpr std::string_view kNpyMagic = "\x93NUMPY";

std::string bytes_of_array_file(const fs::path& file) {
  constexpr std::size_t kRoomForHeader = 1 << 16;
  std::string bytes;
  read_chunks(file, [&](std::string_view chunk) {
    if (bytes.append(chunk).size() > kLargestArray + kRoomForHeader)
      throw Error("{} is larger than the limit of {} MiB", file.string(), kLargestArray >> 20);
  });
  return bytes;
}

// Removes it from `bytes`, with all that comes before it.
std::string take_npy_header(std::string& bytes, const fs::path& file) {
  constexpr std::size_t kLengthAt = kNpyMagic.size() + 2;
  std::uint32_t length = 0;
  if (!bytes.starts_with(kNpyMagic) || bytes.size() < kLengthAt + sizeof length)
    throw Error("{} is not a .npy file: for bare bytes write raw:TYPE:FILE", file.string());
  const std::size_t length_bytes = bytes[kNpyMagic.size()] == 1 ? 2 : 4;
  std::memcpy(&length, &bytes[kLengthAt], length_bytes);
  std::string header = bytes.substr(kLengthAt + length_bytes, length);
  bytes.erase(0, kLengthAt + length_bytes + length);
  return header;
}

}  // namespace

Array read_npy(const fs::path& file) {
  static const Regex description(R"('descr': *'([<>|=])(\w+)')");
  static const Regex shape(R"('shape': *\(([\d, ]*)\))");
  Array array{.bytes = bytes_of_array_file(file)};
  const std::string header = take_npy_header(array.bytes, file);
  const Strings parts = description.groups(header).value_or(Strings(3));
  array.type = ElementType::of_numpy(parts[2]);
  if (array.type == nullptr || parts[1] == ">" || !shape.found_in(header))
    throw Error("{} does not hold little-endian integers or real numbers", file.string());
  double count = 1;
  for (const std::string& size : split(shape.capture(header), ',')) {
    array.shape.push_back(parse_number<std::size_t>(size).value_or(SIZE_MAX));
    count *= static_cast<double>(array.shape.back());
  }
  if (array.shape.size() > 1 && mentions(header, "'fortran_order': True"))
    throw Error("{} is in Fortran's order: save numpy.ascontiguousarray of it", file.string());
  if (count == 0) throw Error("{} has no elements", file.string());
  if (count * static_cast<double>(array.type->bytes()) != static_cast<double>(array.bytes.size()))
    throw Error("{} is damaged: its header promises {:.0f} elements", file.string(), count);
  return array;
}

Array read_raw(const fs::path& file, const ElementType& type) {
  Array array{&type, bytes_of_array_file(file)};
  if (array.bytes.empty() || array.bytes.size() % type.bytes() != 0)
    throw Error("{} has {}, which is no whole number of {}", file.string(),
                counted(array.bytes.size(), "byte"), type.name);
  if (array.bytes.starts_with(kNpyMagic))
    throw Error("{} is a .npy file: write npy:FILE, or its header would be taken for data", file.string());
  return array;
}

void write_array(const fs::path& file, const Array& array) {
  if (file.extension() != ".npy") return write_atomically(file, array.bytes);
  constexpr std::size_t kAlignment = 64, kPreamble = kNpyMagic.size() + 4;
  const std::vector<std::size_t> shape = array.shape.empty() ? std::vector{array.size()} : array.shape;
  std::string header = fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({},), }}",
                                   array.type->numpy_code, fmt::join(shape, ", "));
  header.append(kAlignment - 1 - ((kPreamble + header.size()) % kAlignment), ' ') += '\n';
  const std::string version_and_length{1, 0, static_cast<char>(header.size()),
                                       static_cast<char>(header.size() >> 8)};
  write_atomically(file, std::string(kNpyMagic) + version_and_length + header + array.bytes);
}

}  // namespace assay
