#include "toolchain/invocation.h"

#include "base/regex.h"
#include "toolchain/features.h"
#include "toolchain/product.h"

namespace assay {
namespace {

// The spellings of the options that name a machine.
struct MachineOptions {
  // In order of authority. -aux-triple and -aux-target-cpu, which name the host, match none.
  std::vector<Regex> triples{
      Regex(R"(\s--?m?triple[= ]([\w.-]+))"),
      Regex(R"(\s-f(?:sycl|openmp)-targets=((?:spir|nvptx|amdgcn)[\w.-]*))"),
      Regex(R"(\s--?march[= ]((?:amdgcn|r600|nvptx|spirv)\w*))"),
  };
  Regex driver_target{R"(\s--?target[= ]([\w.-]+))"};
  std::vector<Regex> processors{
      Regex(R"(\s-target-cpu ([\w.-]+))"),
      Regex(R"([\s=]-{0,2}mcpu[= ]([\w.-]+))"),
      Regex(R"([\s=]--?(?:offload-arch|cuda-gpu-arch|amdgpu-target)[= ]((?:sm_|gfx)[\w-]+))"),
  };
  // These are mostly for nvcc and ptxas, and ask nothing of LLVM.
  Regex other_processor{R"((?:\s|-foffload-options=)--?(?:gpu-name|m?arch|misa)[= ]((?:sm_|gfx)\w+))"};
};

const MachineOptions& machine_options() {
  static const MachineOptions options;
  return options;
}

std::string unquoted(const std::string& command) {
  return " " + replace_all(replace_all(command, "'", ""), "\"", "");
}

// Every triple, then every processor.
Strings machines_in(const std::string& words) {
  const MachineOptions& options = machine_options();
  Strings names = options.driver_target.capture_all(words);
  for (const auto* patterns : {&options.triples, &options.processors}) {
    for (const Regex& pattern : *patterns) names = names + pattern.capture_all(words);
  }
  return names;
}

}  // namespace

Target target_of(const std::string& commands, const fs::path& input, const std::string& text) {
  static const Regex substitution(R"(%([\w-]+))");
  static const Regex declared_triple(R"re((?m)^target triple = "(.*)")re");
  static const Regex language_option(R"(\s(?:-x ?|-f)(cuda|hip|sycl)\s)");
  static const std::map<std::string, BackEnd> by_suffix{
      {".cu", BackEnd::kNvptx}, {".hip", BackEnd::kAmdgpu}, {".cl", BackEnd::kSpirv}};
  const MachineOptions& options = machine_options();
  const std::string words = unquoted(commands) + " ";
  if (mentions(words, " --cuda-host-only ")) return {Language::kCpu, BackEnd::kHost};
  Target target{language_named(language_option.capture(words)), BackEnd::kUnknown,
                first_capture(options.processors, words)};
  if (target.processor.empty()) target.processor = options.other_processor.capture(words);
  // A device comes before the host, which an offloading command names too.
  for (const std::string& name : machines_in(words) + Strings{target.processor})
    target.back_end = std::min(target.back_end, back_end_of(name));
  for (const std::string& name : substitution.capture_all(words)) {
    const Target implied = tool_named(name) != nullptr ? tool_named(name)->target : Target{};
    target = {std::min(target.language, implied.language), std::min(target.back_end, implied.back_end),
              target.processor};
  }
  if (target.back_end == BackEnd::kUnknown) target.back_end = back_end_of(declared_triple.capture(text));
  const auto suffix = by_suffix.find(input.extension());
  if (suffix == by_suffix.end() && mentions(words, " -fopenmp"))
    target.language = std::min(target.language, Language::kOpenMp);
  if (suffix != by_suffix.end() && target.back_end >= BackEnd::kHost) target.back_end = suffix->second;
  constexpr std::array kByBackEnd{Language::kCuda, Language::kHip, Language::kSpirv, Language::kCpu,
                                  Language::kCpu};
  if (target.language == Language::kOther)
    target.language = kByBackEnd.at(static_cast<std::size_t>(target.back_end));
  return target;
}

Strings target_features_in(const std::string& command) {
  Strings features;
  for (const std::string& name : machines_in(unquoted(command))) {
    const BackEnd back_end = back_end_of(name);
    if (back_end == BackEnd::kNvptx || back_end == BackEnd::kAmdgpu)
      features.push_back(is_feature(name) ? name : name_of(back_end));
  }
  return features;
}

std::string tool_named_in(const std::string& text) {
  static const Regex known(
      R"((?:^|[\s/\\"'])(?:ld\.|amd)?(clang-linker-wrapper|clang|flang|llc|opt|lld|llvm-(?:spirv|link|as|dis|lto2?))"
      R"(|sycl-post-link|icpx|icx|nvcc|cudafe\+\+|cicc|ptxas|nvlink|hipcc|ocloc)(?:\+\+|-cl|-link)?(?:-[\d.]+)?(?:\.exe)?(?:[\s"':]|$))");
  return known.capture(text);
}

Invocation Invocation::in(const std::string& command_line) {
  const MachineOptions& options = machine_options();
  static const Regex offloading(R"(\s(--offload-arch|--cuda-gpu-arch|-x ?(cuda|hip)|-fsycl)\b)");
  static const Regex first_word(R"(^\s*(?:\S*[/\\])?([\w.+-]+?)(?:\.exe)?(?:\s|$))");
  const std::string words = unquoted(command_line);
  const std::string program = words.substr(0, words.find(" -"));
  Invocation found{tool_named_in(program), first_capture(options.triples, words),
                   first_capture(options.processors, words)};
  if (found.cpu.empty()) found.cpu = options.other_processor.capture(words);
  if (found.tool.empty()) found.tool = first_word.capture(program);
  // To an offloading driver --target is the host.
  if (found.triple.empty() && !offloading.found_in(words))
    found.triple = options.driver_target.capture(words);
  return found;
}

std::string stated_version_in(const std::string& text) {
  static const Regex banner(R"((?:(?:clang|LLVM) version|DPC\+\+/C\+\+ Compiler) (\d+(?:\.\d+)+))");
  return banner.capture(text);
}

std::string implied_version_in(const std::string& text) {
  static const std::vector<Regex> places{
      Regex(R"((?i)(?:oneapi[/\\]compiler[/\\]|dpcpp-)(20\d\d(?:\.\d+)*))"),
      Regex(R"(\bllvm-(\d\d\.\d+\.\d+))"),
      Regex(R"(lib(?:LLVM|clang)[\w-]*?(?:\.so\.|-)(\d\d(?:\.\d+)?))"),
      Regex(R"(\b(?:clang|llc|opt|lld|llvm)-(\d\d)\b)"),
  };
  return first_capture(places, text);
}

}  // namespace assay
