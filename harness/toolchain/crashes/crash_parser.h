#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "toolchain/crashes/crash.h"
#include "toolchain/crashes/frames.h"

namespace assay {

// Puts crashes together from the lines of a log.
//
// A crash prints its parts in a fixed order, and any of them may be missing from a paste or have
// other jobs' lines between them. So a crash ends where a part comes that should have come earlier,
// or after a long enough run of lines that are none.
class CrashParser {
 public:
  explicit CrashParser(std::function<void(Crash)> on_crash) : on_crash_(std::move(on_crash)) {}

  // Found in every raw line that can begin a crash, so that a reader may skip to just before one.
  static const Regex& opening();

  void feed(std::string_view raw_line, std::size_t line_number);
  bool is_within_crash() const { return reached_ != Part::kNone; }
  // At the end of the log, and where lines were skipped.
  void finish();

 private:
  enum class Part : std::uint8_t {
    kNone,
    kSummary,
    kMessage,
    kBanner,
    kDump,
    kArguments,
    kStage,
    kFrame,
    kAftermath
  };

  static Part part_of(const std::string& line);
  bool begins_another(Part part, const std::string& line, const std::optional<Frame>& frame) const;
  void read_between_parts(const std::string& line);
  std::optional<Frame> frame_of(std::string_view raw_line, const std::string& line) const;
  void read_part(Part part, const std::string& line);
  void read_context(const std::string& line);
  void read_message(const std::string& line);
  void read_stage(const std::string& line);
  void read_frame(const Frame& frame);
  void read_aftermath(const std::string& line);
  void read_echoed_command(const std::string& line);
  void read_command(const std::string& command_line);
  void keep(const std::string& line);
  Strings lines_before() const;

  std::function<void(Crash)> on_crash_;
  std::deque<std::string> recent_;  // Raw lines since the last crash's last part.
  Crash crash_;
  Strings before_;  // The lines before it, nearest first.
  Part reached_ = Part::kNone;
  int frames_seen_ = 0;
  bool has_arguments_ = false;
  bool awaits_symbol_ = false;
  bool awaits_panic_ = false;  // Whose text is on the next line.
  bool has_crashed_ = false;
  bool is_in_numbered_trace_ = false;
  std::string signal_;
  std::string summary_;
  std::string named_processor_;
  std::string host_;        // The program that has the compiler inside it.
  std::string named_tool_;  // By anything less sure than the program's arguments.
};

// A line as the compiler printed it: without colour codes, HTML, quote marks, time stamps, or what
// a build tool put in front of it.
std::string as_printed(std::string line);

}  // namespace assay
