#include "sim/core/races.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace assay::sim {
namespace {

constexpr std::size_t kWord = 4;

void merge(const RaceDetector::Clock& from, RaceDetector::Clock& into) {
  into.resize(std::max(into.size(), from.size()));
  for (std::size_t strand = 0; strand < from.size(); ++strand)
    into[strand] = std::max(into[strand], from[strand]);
}

// A strand's later access of the same strength stands for its earlier ones.
void keep_latest(std::vector<Access>& accesses) {
  const auto owner = [](const Access& access) { return (2 * access.strand) + int{access.is_strong}; };
  std::ranges::reverse(accesses);
  std::ranges::stable_sort(accesses, {}, owner);
  accesses.erase(std::ranges::unique(accesses, {}, owner).begin(), accesses.end());
}

std::uint8_t count_of(std::uint64_t touched, std::size_t bytes) {
  return touched == ~0ULL ? bytes : std::popcount(touched << (64 - bytes));
}

}  // namespace

void RaceDetector::extend(std::vector<History>& histories, std::size_t bytes) {
  histories.reserve(bytes + kWord);
  while (histories.size() < bytes || histories.size() % kWord != 0)
    histories.push_back({.place_in_word = static_cast<std::uint8_t>(histories.size() % kWord)});
}

void RaceDetector::begin_launch() {
  doubted_.clear();
  first_doubt_.clear();
}

void RaceDetector::begin_block(std::size_t strands) {
  strands_.assign(strands, {});
  published_.clear();
  racing_reads_.clear();
  order_all();
}

inline bool RaceDetector::conflict(const Access& earlier, const Access& later) const {
  if (earlier.strand == later.strand || earlier.is_guess || (earlier.is_strong && later.is_strong))
    return false;
  const Clock& known = strands_[later.strand].known;
  return earlier.strand >= known.size() || earlier.time >= known[earlier.strand];
}

template <typename Visit>
inline void RaceDetector::for_each_conflict(const Log& log, const Access& later, Visit visit) const {
  if (!is_current(log)) return;
  if (log.others != 0 && (!later.is_strong || lists_[log.others - 1].has_plain)) {
    for (const Access& earlier : lists_[log.others - 1].accesses) {
      if (conflict(earlier, later)) visit(earlier);
    }
  }
  if (conflict(log.last, later)) visit(log.last);
}

inline bool RaceDetector::has_conflict(const Log& log, const Access& later) const {
  bool found = false;
  for_each_conflict(log, later, [&](const Access&) { found = true; });
  return found;
}

inline void RaceDetector::record(Log& log, const Access& access) {
  if (!is_current(log)) {
    log.others = 0;
  } else if ((log.last.strand != access.strand || log.last.is_strong != access.is_strong) &&
             !log.last.is_guess) {
    set_last_aside(log);
  }
  log.last = access;
}

std::uint32_t RaceDetector::new_list() {
  if (lists_in_use_ == lists_.size()) lists_.emplace_back();
  lists_[lists_in_use_].accesses.clear();
  lists_[lists_in_use_].has_plain = false;
  return ++lists_in_use_;
}

void RaceDetector::set_last_aside(Log& log) {
  if (log.others == 0) log.others = new_list();
  List& list = lists_[log.others - 1];
  // Only strands that come back to a byte make a list long, and a few may do so for ever.
  constexpr std::size_t kShortList = 256;
  if (list.accesses.size() == list.accesses.capacity() && list.accesses.size() >= kShortList) {
    keep_latest(list.accesses);
    list.accesses.reserve(4 * list.accesses.size());
  }
  list.accesses.push_back(log.last);
  list.has_plain |= !log.last.is_strong;
}

std::string RaceDetector::message_for(const Access& earlier, const char* earlier_deed) const {
  return fmt::format("shared-memory race: {} {} {} there at {}, with no barrier since", wording_.strand,
                     earlier.strand, earlier_deed, wording_.site(earlier.site));
}

void RaceDetector::note_race(const History& byte, const Access& read, const Access& write,
                             bool is_read_earlier) {
  const bool is_partial = write.size < read.size;
  const auto [entry, is_new] = racing_reads_.try_emplace({read.strand, read.site, &byte});
  if (!is_new && (is_partial || !entry->second.is_partial)) return;
  entry->second = {++races_found_, is_partial,
                   describe_(is_read_earlier ? message_for(read, "read") : message_for(write, "wrote"))};
}

void RaceDetector::split(History& byte) {
  if (byte.place_in_word == History::kAlone) return;
  const std::span<History, kWord> word(&byte - byte.place_in_word, kWord);
  if (!is_joined(word[0])) return;
  word[0].split_at = now_;
  for (History& other : word.subspan(1)) {
    for (const auto log : {&History::reads, &History::writes}) {
      other.*log = word[0].*log;
      if (!is_current(other.*log) || (other.*log).others == 0) continue;
      (other.*log).others = new_list();
      lists_[(other.*log).others - 1] = lists_[(word[0].*log).others - 1];
    }
  }
}

// `on_word` may decline.
template <typename OnWord, typename OnByte>
inline void RaceDetector::for_each_part(std::span<History> bytes, std::uint64_t touched, OnWord on_word,
                                        OnByte on_byte) {
  for (std::size_t at = 0; at < bytes.size();) {
    History& byte = bytes[at];
    const bool is_whole =
        byte.place_in_word == 0 && at + kWord <= bytes.size() && (touched >> at & 0xF) == 0xF;
    if (is_whole && is_joined(byte) && on_word(byte)) {
      at += kWord;
    } else if ((touched >> at++ & 1) != 0) {
      split(byte);
      on_byte(byte);
    }
  }
}

void RaceDetector::read(std::span<History> bytes, Access access, std::uint64_t touched) {
  access.time = now_;
  access.size = count_of(touched, bytes.size());
  for_each_part(
      bytes, touched,
      [&](History& word) {
        if (has_conflict(word.writes, access)) return false;
        record(word.reads, access);
        return true;
      },
      [&](History& byte) {
        for_each_conflict(byte.writes, access,
                          [&](const Access& write) { note_race(byte, access, write, false); });
        record(byte.reads, access);
      });
}

void RaceDetector::write(std::span<History> bytes, Access access, bool changes_value, std::uint64_t touched) {
  access.time = now_;
  access.size = count_of(touched, bytes.size());
  const auto record_write = [&](Log& writes) {
    if (changes_value)
      for_each_conflict(writes, access,
                        [&](const Access& write) { throw Fault{message_for(write, "wrote")}; });
    // Whatever races with the earlier writes races with this one too.
    if (changes_value && !access.is_strong) writes = {};
    record(writes, access);
  };
  for_each_part(
      bytes, touched,
      [&](History& word) {
        if (has_conflict(word.reads, access)) return false;
        record_write(word.writes);
        return true;
      },
      [&](History& byte) {
        record_write(byte.writes);
        for_each_conflict(byte.reads, access,
                          [&](const Access& read) { note_race(byte, read, access, true); });
      });
}

void RaceDetector::check_guess(std::span<History> bytes, std::uint16_t strand) {
  for (History& byte : bytes) {
    split(byte);
    Log& reads = byte.reads;
    if (!is_current(reads)) continue;
    const auto excuse = [&](Access& read) {
      if (read.strand != strand) return false;
      read.is_guess = true;
      racing_reads_.erase({strand, read.site, &byte});
      return true;
    };
    if (excuse(reads.last) || reads.others == 0) continue;
    std::vector<Access>& others = lists_[reads.others - 1].accesses;
    for (auto read = others.rbegin(); read != others.rend() && !excuse(*read);) ++read;
  }
}

void RaceDetector::judge_reads() {
  if (racing_reads_.empty()) return;
  const auto races = std::exchange(racing_reads_, {});
  const Race& first = std::ranges::min_element(races, {}, [](const auto& entry) {
                        return std::pair(entry.second.is_partial, entry.second.number);
                      })->second;
  if (!first.is_partial) throw Fault{first.message};
  if (first_doubt_.empty()) first_doubt_ = first.message;
  for (const auto& [read, race] : races) doubted_.insert(read);
}

void RaceDetector::order_all() {
  judge_reads();
  all_ordered_before_ = ++now_;
  lists_in_use_ = 0;
}

void RaceDetector::release(std::size_t strand, Clock& into) {
  into.resize(strands_.size());
  merge(strands_[strand].known, into);
  into[strand] = ++now_;
}

void RaceDetector::acquire(std::size_t strand, const Clock& from) { merge(from, strands_[strand].known); }

void RaceDetector::fence(const Access& access) {
  if (access.acquires) acquire(access.strand, strands_[access.strand].observed);
  if (access.releases) release(access.strand, strands_[access.strand].at_last_fence);
}

// Byte by byte, since a flag of one byte may be written by an atomic on its whole word.
void RaceDetector::publish(const Access& access, std::span<const std::uint8_t> flag) {
  const Clock& fenced = strands_[access.strand].at_last_fence;
  if (!access.releases && fenced.empty()) return;
  for (const std::uint8_t& byte : flag)
    access.releases ? release(access.strand, published_[&byte]) : merge(fenced, published_[&byte]);
}

void RaceDetector::observe(const Access& access, std::span<const std::uint8_t> flag) {
  StrandClocks& own = strands_[access.strand];
  for (const std::uint8_t& byte : flag) {
    if (const auto found = published_.find(&byte); found != published_.end())
      merge(found->second, access.acquires ? own.known : own.observed);
  }
}

}  // namespace assay::sim
