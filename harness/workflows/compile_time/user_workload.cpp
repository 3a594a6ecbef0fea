#include "workflows/compile_time/user_workload.h"

#include "base/error.h"
#include "base/shell.h"
#include "testing/project/database.h"
#include "toolchain/invocation.h"
#include "toolchain/product.h"

namespace assay {
namespace {

CompileWorkload of_the_user(const std::string& name, const fs::path& file, const std::string& compiler,
                            const Strings& flags, const fs::path& folder) {
  const Strings command = Strings{"%" + compiler} + flags;
  const Target target = target_of(join(command, " "), file, file.extension() == ".ll" ? read_text(file) : "");
  CompileWorkload workload{name, target, command, {compiler}, folder};
  workload.inputs = {{0, fs::absolute(file).lexically_normal()}};
  workload.is_the_users = true;
  return workload;
}

// Any compiler but another maker's own is replaced by the toolchain's clang.
std::string compiler_for(const std::string& program, const Strings& flags) {
  for (const Product& product : products()) {
    if (!product.is_llvm() && !product.is_commonplace && mentions(program, product.name))
      return product.tools.front().name;
  }
  return contains(flags, "-fsycl") ? "sycl" : "clang";
}

CompileWorkload workload_of_entry(const Entry& entry) {
  Strings flags = entry.flags();
  const std::string compiler = compiler_for(entry.program.filename(), flags);
  if (compiler == "clang" && (entry.is_for("++") || entry.is_for("hipcc")))
    flags.insert(flags.begin(), "--driver-mode=g++");
  // Its command may go on to link, which is not measured.
  if (compiler != "nvcc" && !has_flag(flags, "-[cSE]|--precompile")) flags.emplace_back("-c");
  return of_the_user(entry.name, entry.file, compiler, flags, entry.folder);
}

}  // namespace

CompileWorkload workload_of_file(const fs::path& file, const std::string& flags) {
  const bool is_ir = file.extension() == ".ll" || file.extension() == ".bc";
  const Strings words =
      Entry{.file = file, .folder = fs::current_path(), .words = shell_words(flags)}.flags();
  return of_the_user(file.filename(), file, is_ir ? "llc" : compiler_for("", words), words,
                     fs::current_path());
}

std::vector<CompileWorkload> workloads_of_database(const fs::path& compile_commands) {
  const CompilationDatabase database = CompilationDatabase::read(compile_commands);
  if (!database.mistakes.empty()) throw Error("{}", database.mistakes.front());
  std::vector<CompileWorkload> workloads;
  for (const Entry& entry : database.entries) workloads.push_back(workload_of_entry(entry));
  return workloads;
}

}  // namespace assay
