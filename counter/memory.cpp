#include "memory.h"

#include <linux/mman.h>

#include <algorithm>

#include "paths.h"
#include "settings.h"
#include "tally.h"

namespace assay::counter {
namespace {

// No address is given out twice, so a translation never outlives its original's meaning.
Address next_image, next_anonymous, next_other;
Address first_break, current_break;
std::int64_t heap = 0;
std::int64_t most_heap = 0;

bool is_heap(Address address) { return address >= kAnonymousMappings && address < kOtherMappings; }

void grow_heap(std::uint64_t from, std::uint64_t to) {
  heap += static_cast<std::int64_t>(round_up_to_page(to) - round_up_to_page(from));
  most_heap = std::max(most_heap, heap);
}

Address take(Address& next, std::uint64_t bytes) {
  const Address start = next;
  next += round_up_to_page(bytes);
  return start;
}

Address move_break(Address wanted) {
  if (wanted < first_break || wanted >= kAnonymousMappings) return wanted == 0 ? current_break : 0;
  const Address old_end = round_up_to_page(current_break);
  const Address new_end = round_up_to_page(wanted);
  if (new_end < old_end) kernel(SYS_munmap, new_end, old_end - new_end);
  if (new_end > old_end) reserve(old_end, new_end - old_end);
  grow_heap(current_break, wanted);
  return current_break = wanted;
}

std::int64_t map(std::array<std::uint64_t, 6> arguments) {
  auto& [place, bytes, protection, flags, file, offset] = arguments;
  const bool chooses = place == 0 && (flags & (MAP_FIXED | MAP_32BIT)) == 0;
  const bool is_anonymous = (flags & MAP_ANONYMOUS) != 0;
  const bool is_for_heap =
      chooses && is_anonymous && (protection & PROT_WRITE) != 0 && (flags & (MAP_NORESERVE | MAP_STACK)) == 0;
  // The dynamic linker alone still passes this flag.
  if (chooses && !is_anonymous && (flags & MAP_DENYWRITE) != 0) {
    place = place_image(0, bytes, static_cast<std::int64_t>(file));
  } else if (chooses) {
    place = take(is_for_heap ? next_anonymous : next_other, bytes);
  }
  if ((protection & PROT_EXEC) != 0 && place >= kTranslations)
    give_up("the program maps code other than through the GNU dynamic linker");
  const std::int64_t result = call_kernel(SYS_mmap, arguments);
  if (is_for_heap && is_heap(result)) grow_heap(0, bytes);
  return result;
}

std::int64_t remap(std::array<std::uint64_t, 6> arguments) {
  auto& [old_place, old_bytes, bytes, flags, place, unused] = arguments;
  if (flags == MREMAP_MAYMOVE && bytes > old_bytes) {
    flags |= MREMAP_FIXED;
    place = take(is_heap(old_place) ? next_anonymous : next_other, bytes);
  }
  const std::int64_t result = call_kernel(SYS_mremap, arguments);
  if (result > 0 && is_heap(old_place)) grow_heap(old_bytes, bytes);
  return result;
}

}  // namespace

// The steps are odd, so that every bit that a hash of a pointer uses comes to differ.
void prepare_memory() {
  const Address pages = settings.layout * 37 * kPage;
  next_image = kImages + pages;
  next_anonymous = kAnonymousMappings + pages;
  next_other = kOtherMappings + pages;
  first_break = current_break = kBreak + pages + (settings.layout * 83 * 16 % kPage);
  if (first_break % kPage != 0) reserve(kBreak + pages, kPage);
}

Address place_image(Address wanted, std::uint64_t bytes, std::int64_t file) {
  const Address start = wanted != 0 ? wanted : next_image;
  next_image = std::max(next_image, round_up_to_page(start + bytes));
  if (next_image > kTranslations) give_up("the program and its libraries do not fit in 1 GiB");
  add_image(start, start + bytes, path_of_descriptor(file).view());
  return start;
}

std::int64_t manage_memory(std::uint64_t number, std::array<std::uint64_t, 6> arguments) {
  if (number == SYS_brk) return static_cast<std::int64_t>(move_break(arguments[0]));
  if (number == SYS_mmap) return map(arguments);
  if (number == SYS_mremap) return remap(arguments);
  const std::int64_t result = call_kernel(number, arguments);
  if (result == 0 && is_heap(arguments[0])) grow_heap(arguments[1], 0);
  return result;
}

std::uint64_t peak_heap() { return most_heap; }

}  // namespace assay::counter
