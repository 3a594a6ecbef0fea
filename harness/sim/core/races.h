#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/core/fault.h"

namespace assay::sim {

struct Access {
  Site site = 0;
  std::uint16_t strand = 0;
  bool is_strong : 1 = false;  // Volatile or atomic: such accesses do not race with each other.
  bool acquires : 1 = false;
  bool releases : 1 = false;
  // The rest is the detector's to set.
  bool is_guess : 1 = false;
  std::uint8_t size = 0;
  std::uint32_t time = 0;
};

// Finds two accesses to a byte of shared memory, by two strands of a block and one of them a write,
// that nothing orders. That does not depend on how the strands happened to be scheduled.
//
// Time advances at each synchronisation. A barrier of the whole block orders all that came before
// it, which takes one number. For anything less, each strand has a vector clock.
//
// Correct code has two kinds of read that race: the guess that a compare-and-swap goes on to check,
// and a load that a compiler has widened over its neighbours. So a read's race is judged later.
class RaceDetector {
 public:
  // For each strand, the time before which its accesses are known to be done. Empty is all zeros.
  using Clock = std::vector<std::uint32_t>;

  // The reads, or the writes, of a byte since the last barrier of the whole block. Most have one strand.
  struct Log {
    Access last;
    std::uint32_t others = 0;  // Which of the detector's lists has the rest, from 1.
  };
  struct History {
    static constexpr std::uint8_t kAlone = 0xFF;

    Log reads, writes;
    // Until something touches a part of a word, or races there, the logs of its first byte stand for all
    // four.
    std::uint32_t split_at = 0;
    std::uint8_t place_in_word = kAlone;
  };

  // For so many bytes of memory, at least.
  static void extend(std::vector<History>& histories, std::size_t bytes);

  // Adds to a message where the strand that runs now is.
  using Describe = std::function<std::string(std::string_view)>;

  RaceDetector(Wording wording, Describe describe) : wording_(wording), describe_(std::move(describe)) {}

  void begin_launch();
  void begin_block(std::size_t strands);

  // `touched` has a bit for each of the bytes.
  void read(std::span<History> bytes, Access access, std::uint64_t touched = ~0ULL);
  // Throws Fault. Strands that all store the same value, as in raising a flag, do not race with each other.
  void write(std::span<History> bytes, Access access, bool changes_value, std::uint64_t touched = ~0ULL);
  // The strand's last read of these bytes was a guess.
  void check_guess(std::span<History> bytes, std::uint16_t strand);

  // Throws Fault for the first read that raced as a whole. One that raced with a narrower write becomes
  // a doubt, which only another run can settle.
  void judge_reads();
  std::size_t reads_to_judge() const { return racing_reads_.size(); }
  const std::string& first_doubt() const { return first_doubt_; }
  bool is_doubted(const Access& read, const History& byte) const {
    return doubted_.contains({read.strand, read.site, &byte});
  }

  void order_all();
  void release(std::size_t strand, Clock& into);
  void acquire(std::size_t strand, const Clock& from);

  // Ordering by a flag: a strong write that releases, or follows a fence that does, and a strong read
  // of it that acquires, or is followed by a fence that does.
  void fence(const Access& access);
  void publish(const Access& access, std::span<const std::uint8_t> flag);
  void observe(const Access& access, std::span<const std::uint8_t> flag);

 private:
  struct StrandClocks {
    Clock known, at_last_fence, observed;
  };
  struct List {
    std::vector<Access> accesses;
    bool has_plain = false;
  };
  using Read = std::tuple<std::uint16_t, Site, const History*>;
  struct Race {
    std::uint64_t number;
    bool is_partial;
    std::string message;
  };

  bool is_current(const Log& log) const { return log.last.time >= all_ordered_before_; }
  bool conflict(const Access& earlier, const Access& later) const;
  template <typename Visit>
  void for_each_conflict(const Log& log, const Access& later, Visit visit) const;
  bool has_conflict(const Log& log, const Access& later) const;
  bool is_joined(const History& word) const { return word.split_at < all_ordered_before_; }
  void split(History& byte);
  template <typename OnWord, typename OnByte>
  void for_each_part(std::span<History> bytes, std::uint64_t touched, OnWord on_word, OnByte on_byte);
  std::uint32_t new_list();
  void record(Log& log, const Access& access);
  void set_last_aside(Log& log);
  std::string message_for(const Access& earlier, const char* earlier_deed) const;
  void note_race(const History& byte, const Access& read, const Access& write, bool is_read_earlier);

  Wording wording_;
  Describe describe_;
  std::uint32_t now_ = 1;
  std::uint32_t all_ordered_before_ = 1;
  std::vector<StrandClocks> strands_;
  std::unordered_map<const void*, Clock> published_;
  std::vector<List> lists_;  // Those beyond `lists_in_use_` are kept for their memory.
  std::uint32_t lists_in_use_ = 0;
  std::uint64_t races_found_ = 0;
  std::map<Read, Race> racing_reads_;
  std::set<Read> doubted_;
  std::string first_doubt_;
};

}  // namespace assay::sim
