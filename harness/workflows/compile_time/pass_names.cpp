#include "workflows/compile_time/pass_names.h"

#include "base/regex.h"
#include "base/symbols.h"

namespace assay {
namespace {

std::string without_brackets(std::string_view text) {
  constexpr std::string_view kOperator = "operator";
  std::string kept;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == 'o' && text.substr(at).starts_with(kOperator)) {
      const std::size_t sign = at + kOperator.size();
      const std::size_t end = text.substr(sign).starts_with("()")
                                  ? sign + 2
                                  : std::min(text.find_first_not_of("<>=-[]", sign), text.size());
      if (depth == 0) kept += text.substr(at, end - at);
      at = end - 1;
    } else if (letter == '<' || letter == '(' || letter == '[') {
      ++depth;
    } else if (letter == '>' || letter == ')' || letter == ']') {
      --depth;
    } else if (depth == 0) {
      kept += letter;
    }
  }
  return kept;
}

std::string without_types(const std::string& demangled) {
  static const Regex qualifiers(R"( const\b| &+| +$)");
  static const Regex result_and_namespace(
      R"(^(?:.* )?(?:llvm)?:*([^ ]*operator .*)$|^(?:.* )?(?:llvm::)?:*)");
  return result_and_namespace.replace_all(qualifiers.replace_all(without_brackets(demangled), ""), R"(\1)");
}

// A pass keeps its name when it moves from one pass manager to the other.
std::string pass_of_class(const std::string& name) {
  static const Regex trimmings(R"(^.*::|\B(Legacy|Wrapper|Impl|Pass)+$)");
  return trimmings.replace_all(name, "");
}

std::string stage_of(const std::string& name) {
  static const std::vector<std::pair<std::string, Strings>> stages{
      {"start-up", {"_dl_", "dl_main", "_GLOBAL__sub_I", "__static_initialization"}},
      {"driver", {"clang::driver::Driver::Build"}},
      {"preprocessing", {"clang::Preprocessor::Lex", "clang::Lexer::Lex"}},
      {"parsing and semantics", {"clang::ParseAST", "clang::Parser::ParseTopLevelDecl"}},
      {"template instantiation",
       {"clang::Sema::InstantiateFunctionDefinition", "clang::Sema::InstantiateClass"}},
      {"constant evaluation", {"clang::Expr::Evaluate"}},
      {"IR generation", {"clang::CodeGen::CodeGenModule::Emit", "clang::CodeGen::CodeGenModule::Release"}},
      {"reading IR", {"LLParser::Run", "BitcodeReader::", "parseIR"}},
      {"setting up the passes", {"clang::emitBackendOutput", "clang::EmitBackendOutput"}},
  };
  for (const auto& [stage, beginnings] : stages) {
    if (std::ranges::any_of(beginnings, [&](const std::string& start) { return name.starts_with(start); }))
      return stage;
  }
  return "";
}

}  // namespace

FunctionRole role_of_function(const std::string& symbol) {
  static const Regex model(
      R"(^llvm::detail::(?:Analysis)?PassModel<[^,]*, (?:\(anonymous namespace\))?([\w:]+).*::run\()");
  static const Regex of_new_manager(R"(::run\(.*llvm::AnalysisManager<)");
  static const Regex of_old_manager(
      R"(::(runOn(Function|MachineFunction|Module|Loop|SCC|Region)|do(Initialization|Finalization))$)");
  static const Regex old_manager(
      R"(^((FP|LP|CG|RG|MP)PassManager|MachineFunctionPass)::runOn|^legacy::PassManagerImpl::run$)");
  const std::string demangled = demangle(symbol);
  FunctionRole role{without_types(demangled)};
  if (role.name.ends_with("::run") && of_new_manager.found_in(demangled)) {
    const std::string modelled = model.capture(demangled);
    role.pass = modelled.empty() ? pass_named_after(role.name) : pass_of_class(modelled);
  } else if (old_manager.found_in(role.name)) {
    role.pass = "PassManager";
    role.calls_passes = true;
  } else {
    role.pass = of_old_manager.found_in(role.name) ? pass_named_after(role.name) : stage_of(role.name);
  }
  return role;
}

std::string pass_named_after(const std::string& function) {
  const std::size_t method = function.rfind("::");
  return method == std::string::npos ? "" : pass_of_class(function.substr(0, method));
}

}  // namespace assay
