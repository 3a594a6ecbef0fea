#include "testing/project/nvcc_flags.h"

#include <map>

#include "base/regex.h"
#include "testing/project/side_files.h"

namespace assay {
namespace {

// The long names of the options that matter here, each with its short one.
const std::map<std::string, std::string> kNvccShortNames{
    {"pre-include", "include"},
    {"define-macro", "D"},
    {"undefine-macro", "U"},
    {"include-path", "I"},
    {"system-include", "isystem"},
    {"compiler-bindir", "ccbin"},
    {"debug", "g"},
    {"device-debug", "G"},
    {"generate-line-info", "lineinfo"},
    {"optimize", "O"},
    {"no-exceptions", "noeh"},
    {"compiler-options", "Xcompiler"},
    {"ptxas-options", "Xptxas"},
    {"linker-options", "Xlinker"},
    {"gpu-architecture", "arch"},
    {"gpu-code", "code"},
    {"generate-code", "gencode"},
    {"relocatable-device-code", "rdc"},
    {"compile", "c"},
    {"device-c", "dc"},
    {"device-w", "dw"},
    {"disable-warnings", "w"},
    {"threads", "t"},
    {"machine", "m"},
    {"library", "l"},
    {"library-path", "L"},
    {"verbose", "v"},
    {"resource-usage", "res-usage"},
    {"dlink-time-opt", "dlto"},
};

struct NvccOption {
  std::string name;  // The short one, without its dash.
  std::string value;
  Strings words;  // As they were written.
};

// An option that is not known here is taken to have a value if what follows it is no option.
std::vector<NvccOption> nvcc_options_in(const Strings& flags) {
  static const Regex with_joined_value(R"(^-(?:([IDUL])=?(.+)|([Ot])(\d+)|(isystem)([./].*))$)");
  static const Regex named(R"(^--?([^=]*)(?:=(.*))?$)");
  static const Regex takes_options(R"(X\w+)");
  std::vector<NvccOption> options;
  for (auto word = flags.begin(); word != flags.end(); ++word) {
    const auto joined = with_joined_value.groups(*word);
    const Strings parts = joined.value_or(named.groups(*word).value_or(Strings(3)));
    NvccOption& option = options.emplace_back(NvccOption{.words = {*word}});
    for (std::size_t group = 1; group < parts.size(); ++group)
      (group % 2 == 1 ? option.name : option.value) += parts[group];
    if (kNvccShortNames.contains(option.name)) option.name = kNvccShortNames.at(option.name);
    if (joined || mentions(*word, "=") || word + 1 == flags.end()) continue;
    if (!(word + 1)->starts_with('-') || takes_options.matches_whole(option.name))
      option.words.push_back(option.value = *++word);
  }
  return options;
}

// Of a list of flags for the host's compiler, those that shape the source, which the device sees too.
Strings preprocessor_flags_in(const Strings& flags) {
  static const Regex whole(R"(-[IDU].+|-isystem.+|-f(un)?signed-char|-fno-(exceptions|rtti))");
  static const Regex with_value("-[IDU]|-isystem|-include");
  Strings kept;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    if (whole.matches_whole(flags[index])) kept.push_back(flags[index]);
    if (with_value.matches_whole(flags[index]) && index + 1 < flags.size())
      kept = kept + Strings{flags[index], flags[index + 1]};
  }
  return kept;
}

// Nothing if clang has no counterpart.
std::optional<Strings> as_clang_writes(const NvccOption& option) {
  static const std::map<std::string, std::string> counterparts{
      {"G", "-O0 -g"},
      {"dopt=on", "-O3"},
      {"lineinfo", "-gline-tables-only"},
      {"use_fast_math", "-fcuda-flush-denormals-to-zero -fcuda-approx-transcendentals -freciprocal-math"},
      {"ftz=true", "-fcuda-flush-denormals-to-zero"},
      {"fmad=false", "-ffp-contract=off"},
      {"noeh", "-fno-exceptions"},
      {"w", "-w"},
      {"default-stream=per-thread", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"},
  };
  // They are for the host, the linker or the diagnostics, or ask for what clang does anyway.
  static const Regex needless(
      R"(O|g|m\d*|t|l\w*|L|v|ccbin|Xlinker|Xnvlink|cudart|cudadevrt|shared|pthread|pipe|f(no-)?(pic|PIC|pie|PIE)|)"
      R"(W.*|diag-.*|(no-)?(display-error-number|err-no)|res-usage|forward-unknown.*|allow-unsupported-compiler|)"
      R"((expt-)?(relaxed-constexpr|extended-lambda)|compress-mode|Xfatbin|split-compile|default-stream|)"
      R"(ftemplate-backtrace-limit|fdiagnostics-.*|march|mtune|ftz=false|(fmad|prec-div|prec-sqrt)=true|)"
      R"(Xcudafe=.*(diag_|display_error).*)");
  const std::string& name = option.name;
  const std::string setting = name + "=" + option.value;
  if (name == "std" || name == "ftemplate-depth") return Strings{"-" + setting};
  if (name == "Xcompiler") return preprocessor_flags_in(items_of_nvcc_list(option.value));
  if (contains(Strings{"I", "D", "U", "isystem", "include"}, name)) {
    Strings flags;
    for (const std::string& item : split(replace_all(option.value, "\\,", "\n"), ','))
      flags = flags + Strings{"-" + name, replace_all(item, "\n", ",")};
    return flags;
  }
  for (const std::string& key : {setting, name}) {
    if (counterparts.contains(key)) return split(counterparts.at(key), ' ');
    if (needless.matches_whole(key)) return Strings{};
  }
  return std::nullopt;
}

}  // namespace

// It is the virtual architecture that decides what is compiled.
NvccCommand NvccCommand::read(const Strings& flags) {
  static const Regex architecture(R"(^"?(?:arch="?)?(?:sm|compute|lto)_(\d+[af]?))");
  static const Regex stage("c|dc|dw|ptx|cubin|fatbin|link|lib|code|rdc|x|arch|gencode|dlto|lto");
  NvccCommand command;
  for (const auto& [name, value, words] : nvcc_options_in(flags)) {
    const std::string number = name == "arch" || name == "gencode" ? architecture.capture(value) : "";
    if (!number.empty()) command.processors.push_back("sm_" + number);
    if (name == "x") command.language = value;
    if (name == "rdc" || name == "dc") command.is_relocatable = value != "false";
    if (name == "maxrregcount") command.for_ptxas.push_back("-maxrregcount=" + value);
    if (name == "Xptxas") command.for_ptxas = command.for_ptxas + items_of_nvcc_list(value);
    if (!stage.matches_whole(name) && name != "Xptxas" && name != "maxrregcount")
      command.flags = command.flags + words;
  }
  return command;
}

// Device code is optimised whatever -O says, unless there is -G. Of narrowing nvcc only warns.
Carried nvcc_to_clang(const Strings& flags) {
  Carried carried{{"-O3", "-Wno-c++11-narrowing"}};
  std::vector<NvccOption> options = nvcc_options_in(flags);
  std::ranges::stable_partition(options, [](const NvccOption& option) { return option.name != "dopt"; });
  for (const NvccOption& option : options) {
    if (const auto counterpart = as_clang_writes(option)) {
      carried.flags = carried.flags + *counterpart;
    } else {
      carried.dropped.push_back(join(option.words, " "));
    }
  }
  return carried;
}

Carried clang_to_nvcc(const Strings& flags) {
  static const std::map<std::string, std::string> counterparts{
      {"-ffast-math", "--use_fast_math"},
      {"-ffp-contract=off", "--fmad=false"},
      {"-fgpu-flush-denormals-to-zero", "--ftz=true"},
      {"-fcuda-flush-denormals-to-zero", "--ftz=true"},
      {"-gline-tables-only", "-lineinfo"}};
  static const Regex source_option(R"(^(-[IDU]|-isystem|-include)(.*)$)");
  static const Regex needless(
      R"(-O.*|-g\d?|-W.*|-w|-f(no-)?(pic|PIC|pie|PIE)|-pthread|-pipe|--cuda-path=.*)");
  // Clang needs no leave for either.
  Carried carried{{"--expt-relaxed-constexpr", "--extended-lambda"}};
  std::string level;
  for (auto word = flags.begin(); word != flags.end(); ++word) {
    if (word->starts_with("-O")) level = *word;
    if (const auto parts = source_option.groups(*word)) {
      const std::string value = parts->at(2).empty() && word + 1 != flags.end() ? *++word : parts->at(2);
      carried.flags = carried.flags + Strings{parts->at(1), replace_all(value, ",", "\\,")};
    } else if (word->starts_with("-std=")) {
      carried.flags.push_back(replace_all(*word, "gnu++", "c++"));
    } else if (counterparts.contains(*word)) {
      carried.flags.push_back(counterparts.at(*word));
    } else if (!word->starts_with('-') && !carried.dropped.empty()) {
      carried.dropped.back() += " " + *word;
    } else if (!needless.matches_whole(*word)) {
      carried.dropped.push_back(*word);
    }
  }
  if (level.empty() || level == "-O0") carried.flags.emplace_back("-G");
  return carried;
}

}  // namespace assay
