#include "testing/project/side_files.h"

#include <deque>

#include "base/error.h"
#include "base/regex.h"
#include "base/shell.h"

namespace assay {
namespace {

// Options are matched without their dashes, since most of these tools take one or two.
Regex any_option_of(const Strings& names, const std::string& ending = "") {
  return Regex("--?(?:" + join(names, "|") + ")" + ending);
}

// Each is followed by its value, after "=" or as the next word.
const Strings kWithValue{
    "o|output|output-file",
    "M[FTQJ]|dependency-(?:file|dot|output|target-name)|module-dependency-dir|header-include-file",
    "serialize-diagnostics|serialize-diagnostic-file|diagnostic-log-file|gen-cdb-fragment-path",
    "stack-usage-file|split-dwarf-(?:file|output)|coverage-notes-file|opt-record-(?:file|passes|format)",
    "index-store-path|index-unit-output-path|aux-info|dump(?:dir|base|base-ext)",
    // LLVM's own, for llc and after -mllvm.
    "info-output-file|(?:lto-)?pass-remarks-output|ir-dump-directory|print-on-crash-path|time-trace-file",
    "dot-cfg-dir|cfg-dot-filename-prefix",
    // Of nvcc and its tools.
    "keep-dir|odir|output-directory|fdevice-time-trace|gen_c_file_name|gen_device_file_name|stub_file_name",
};

const Strings kAlone{
    R"(MM?D?|M[PGV]|M[FTQJ].+|o.*\.(?:o|obj|s|bc|ll|pch|gch|pcm|ptx|spv))",
    "(?:write-)?(?:user-)?dependencies|print-missing-file-dependencies|fdeps-.*",
    "generate-(?:nonsystem-)?dependencies(?:-with-compile)?|generate-dependency-targets",
    "save-temps.*|keep|clean|clean-targets|save-stats.*|stats-file=.*|fproc-stat-report=.*",
    "f?time-trace(?:=.*|-granularity=.*|-verbose)?|time=.*",
    "fstack-usage|fcallgraph-info.*|ftest-coverage|fprofile-note=.*|gsplit-dwarf(?:=split)?",
    "fsave-optimization-record.*|foptimization-record-.*|fopt-info.*|qopt-report.*|fdump-.*",
    "fdiagnostics-format=.*-file|fdiagnostics-(?:add|set)-output=.*",
    "fmodule-output.*|fmodules-cache-path=.*|fthin-link-bitcode=.*|emit-(?:extension-)?symbol-graphs?|symbol-"
    "graph-dir=.*",
    "fcrash-diagnostics.*|gen-reproducer.*|fsycl-dump-device-code=.*|save-offload-code=.*",
};

// Whose flags these are. A few spellings mean one thing to one tool and another to the next.
enum class Reader : std::uint8_t { kDriver, kNvcc, kPreprocessor, kAssembler };

Reader reader_behind(const std::string& carrier) {
  if (carrier == "-Wp" || carrier == "-Xpreprocessor") return Reader::kPreprocessor;
  return carrier == "-Wa" || carrier == "-Xassembler" ? Reader::kAssembler : Reader::kDriver;
}

// How many words to drop, from this one on.
int words_that_write(const std::string& word, Reader reader) {
  static const Regex with_value = any_option_of(kWithValue);
  static const Regex joined = any_option_of(kWithValue, "=.*");
  static const Regex alone = any_option_of(kAlone);
  static const std::map<Reader, Regex> with_value_here{{Reader::kNvcc, Regex("--?time")},
                                                       {Reader::kPreprocessor, Regex("-MM?D")},
                                                       {Reader::kAssembler, Regex("--?MD")}};
  static const Regex listing(R"(-a[a-z]*=.*|--MD=.*)");
  const auto here = with_value_here.find(reader);
  if (with_value.matches_whole(word) || (here != with_value_here.end() && here->second.matches_whole(word)))
    return 2;
  const bool is_listing = reader == Reader::kAssembler && listing.matches_whole(word);
  return joined.matches_whole(word) || alone.matches_whole(word) || is_listing ? 1 : 0;
}

class FlagFilter {
 public:
  explicit FlagFilter(fs::path folder) : folder_(std::move(folder)) {}

  Strings filter(const Strings& flags, Reader reader) {
    Words rest(flags.begin(), flags.end());
    Strings kept;
    while (!rest.empty()) {
      if (read_response_file(rest) || filter_handed_on(rest, kept)) continue;
      const int count = words_that_write(rest.front(), reader);
      // The instrumentation is work for the compiler, and stays; the notes file goes.
      const bool is_coverage = rest.front() == "--coverage" || rest.front() == "-coverage";
      if (count == 0) kept.push_back(is_coverage ? "-fprofile-arcs" : rest.front());
      drop(rest, std::max(count, 1));
    }
    return kept;
  }

 private:
  using Words = std::deque<std::string>;

  static void drop(Words& words, std::ptrdiff_t count) {
    words.erase(words.begin(), words.begin() + std::min(count, std::ssize(words)));
  }

  // The value of `option`, if that comes next, as OPTION VALUE or OPTION=VALUE.
  static std::optional<std::string> take_value(Words& rest, const std::string& option) {
    const bool is_joined = !rest.empty() && rest.front().starts_with(option + "=");
    if (!is_joined && (rest.size() < 2 || rest.front() != option)) return std::nullopt;
    std::string value = is_joined ? rest.front().substr(option.size() + 1) : rest[1];
    drop(rest, is_joined ? 1 : 2);
    return value;
  }

  Strings words_in(const fs::path& file, bool is_configuration) {
    constexpr int kMostFiles = 1000;
    static const Regex comment(R"((?m)^\s*#.*$)");
    if (++files_read_ > kMostFiles) throw Error("the response file {} includes itself", file.string());
    const std::string text = read_text(file);
    if (!is_configuration) return shell_words(text);
    Strings words = shell_words(comment.replace_all(text, ""));
    for (std::string& word : words) {
      word = replace_all(word, "<CFGDIR>", file.parent_path().string());
      if (word.starts_with('@')) word = "@" + (file.parent_path() / word.substr(1)).string();
    }
    return words;
  }

  // One that is not there is left for the compiler to complain of.
  bool read_response_file(Words& rest) {
    static const Regex form(R"(^(?:@|(--options-file|-optf|--config)(?:=|$))(.*)$)");
    const auto parts = form.groups(rest.front());
    if (!parts) return false;
    const std::string& option = (*parts)[1];
    const bool is_apart = rest.front() == option && rest.size() > 1;
    const std::string names = is_apart ? rest[1] : (*parts)[2];
    Strings words;
    for (const std::string& name :
         option.empty() || option == "--config" ? Strings{names} : split(names, ',')) {
      if (!fs::is_regular_file(folder_ / name)) return false;
      words = words + words_in(folder_ / name, option == "--config");
    }
    drop(rest, is_apart ? 2 : 1);
    rest.insert(rest.begin(), words.begin(), words.end());
    return true;
  }

  // An option and its value may be handed on apart, so all that follow each other are read together.
  bool filter_handed_on(Words& rest, Strings& kept) {
    static const Regex with_commas(R"(^(-W[pa]),)");
    static const Regex one_word(
        R"(^(-mllvm|-X(?:clang|preprocessor|assembler|linker|arch_\w+|cuda-\w+))(?:=|$))");
    static const Regex for_a_target(R"(^(-X(?:openmp-target|sycl-target-\w+|offload-\w+)\S*)$)");
    static const Regex nvcc_list(
        R"(^(-X(?:compiler|ptxas|cicc|cudafe)|--(?:compiler|ptxas)-options)(?:=|$))");
    if (const std::string carrier = with_commas.capture(rest.front()); !carrier.empty()) {
      Strings items;
      for (; !rest.empty() && rest.front().starts_with(carrier + ","); drop(rest, 1))
        items = items + split(rest.front().substr(carrier.size()), ',');
      items = filter(items, reader_behind(carrier));
      if (!items.empty()) kept.push_back(carrier + "," + join(items, ","));
      return true;
    }
    const bool is_list = nvcc_list.found_in(rest.front());
    const std::string carrier = first_capture({one_word, for_a_target, nvcc_list}, rest.front());
    if (carrier.empty()) return false;
    Strings values;
    Strings items;
    while (const auto value = take_value(rest, carrier)) {
      values.push_back(*value);
      items = items + (is_list ? items_of_nvcc_list(*value) : Strings{*value});
    }
    if (values.empty()) return false;
    if (const Strings harmless = filter(items, reader_behind(carrier)); harmless != items) {
      values.clear();
      for (const std::string& item : harmless)
        values.push_back(is_list ? replace_all(item, ",", "\\,") : item);
    }
    for (const std::string& value : values) kept = kept + Strings{carrier, value};
    return true;
  }

  fs::path folder_;
  int files_read_ = 0;
};

}  // namespace

Strings items_of_nvcc_list(const std::string& list) {
  static const Regex item(R"re(((?:"[^"]*"|\\.|[^,\s])+))re");
  Strings items;
  for (const std::string& text : item.capture_all(list))
    items.push_back(replace_all(replace_all(text, "\\,", ","), "\"", ""));
  return items;
}

Strings without_side_files(const Strings& flags, const fs::path& folder, bool for_nvcc) {
  return FlagFilter(folder).filter(flags, for_nvcc ? Reader::kNvcc : Reader::kDriver);
}

}  // namespace assay
