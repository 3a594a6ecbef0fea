#include "toolchain/crashes/log.h"

#include <cstring>

namespace assay {
namespace {

// A longer line is read in pieces.
constexpr std::size_t kLongestLine = std::size_t{64} << 10;
// How far before a crash its command line and the verifier's complaint are looked for.
constexpr std::size_t kContext = std::size_t{16} << 10;
constexpr std::size_t kScannedAtOnce = std::size_t{1} << 20;

}  // namespace

LogScanner::LogScanner() : parser_([this](Crash crash) { add(std::move(crash)); }) {}

void LogScanner::feed(std::string_view bytes) {
  pending_ += bytes;
  if (pending_.size() >= kScannedAtOnce) scan(false);
}

std::vector<LogScanner::Group> LogScanner::finish() {
  scan(true);
  parser_.finish();
  return std::move(groups_);
}

void LogScanner::skip_to(std::size_t position) {
  if (position <= at_ + kContext) return;
  parser_.finish();
  const char* const end = pending_.data() + position - kContext;
  for (const char* next = pending_.data() + at_;
       (next = static_cast<const char*>(std::memchr(next, '\n', end - next))) != nullptr; ++next) {
    ++line_;
  }
  at_ = position - kContext;
}

// Nearly all of a build log is passed over by one search, and never split into lines.
void LogScanner::scan(bool is_at_end) {
  static const Regex line_break(R"(\r*\n|\r|<br ?/?>\r*\n?)");
  std::optional<std::size_t> opening;
  const std::size_t safe_end = is_at_end ? pending_.size() : pending_.size() - kLongestLine;
  while (at_ < safe_end) {
    if (!parser_.is_within_crash() && (!opening || *opening < at_)) {
      opening = CrashParser::opening().position_in(pending_, at_);
      skip_to(std::min(opening.value_or(safe_end), safe_end));
      if (!opening || *opening >= safe_end) break;
    }
    const std::string_view rest = std::string_view(pending_).substr(at_, kLongestLine);
    const std::size_t length = line_break.position_in(rest, 0).value_or(rest.size());
    parser_.feed(rest.substr(0, length), line_);
    const std::string ending =
        length < rest.size() ? line_break.groups(rest.substr(length, 16))->front() : "";
    at_ += length + ending.size();
    if (ending.ends_with('\n')) ++line_;
  }
  pending_.erase(0, at_);
  at_ = 0;
}

void LogScanner::add(Crash crash) {
  const std::string fingerprint = crash.fingerprint();
  if (const auto known = places_.find(fingerprint); known != places_.end()) {
    ++groups_[known->second].count;
  } else if (groups_.size() == kMostGroups) {
    ++left_out_;
  } else {
    places_[fingerprint] = groups_.size();
    groups_.push_back({std::move(crash)});
  }
}

std::optional<Crash> crash_in(std::string_view output) {
  LogScanner scanner;
  scanner.feed(output);
  for (LogScanner::Group& group : scanner.finish()) {
    if (!group.first.is_rejection) return std::move(group.first);
  }
  return std::nullopt;
}

}  // namespace assay
