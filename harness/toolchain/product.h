#pragma once

#include "model/target.h"
#include "toolchain/toolchain.h"

// All that Assay knows of one maker's compiler. Each is a file of products/ that registers itself,
// and the rest of the harness asks this registry.
namespace assay {

// How a tool is given the flags that a user adds. By default it takes none.
struct FlagUse {
  Strings prefixes;  // What may go before each word of a flag, in the order to try; "" for nothing.
  Strings trial;  // Arguments with which it reads its options and does little else, on empty.c or empty.ll.
};

// What a RUN line calls as %name.
struct Tool {
  std::string name;
  std::string description;  // For "needs ...", where the name does not say it.
  // With the flags that keep the machine around it (configuration files, an installed CUDA or ROCm,
  // the system's GCC) from changing what it does. Empty if the toolchain lacks it. By default it is
  // the program of this name.
  std::function<Strings(const Toolchain&)> command;
  // The programs that it stands for in a user's command, each with the flags that this takes.
  std::map<std::string, Strings> programs;
  Target target;  // As far as calling it settles that.
  Strings needs;  // Further features, such as a back end.
  // A tool and its arguments for a trivial compile, which shows that this one works at all. The
  // inputs are control.c, control.ll, and TOOL.out from the control of an earlier or underlying tool.
  Strings control;
  bool is_compiler = true;  // Its steps count as compile time.
  FlagUse flag_use;
  // For a compiler with no back end of LLVM's to ask. If it lists none, it is taken to know all.
  Strings (*processors)(const Toolchain&) = nullptr;
};

// A word for REQUIRES and UNSUPPORTED.
struct Feature {
  std::string name;
  std::string description;
  std::function<bool(const Toolchain&)> holds;
};

// What a product's programs say of themselves.
struct Identity {
  Version version;
  std::optional<Version> foundation;  // The version of what it is built on.
  std::string vendor;
  std::string revision;
  bool assertions = false;
  bool lacks_default_target = false;
  bool is_whole = false;  // The programs beside it that have its foundation are its parts, and no products.
};

struct Product {
  std::string name;  // As AFFECTS and the catalog's names write it.
  int rank = 0;      // Of several in one toolchain, the lowest names it.
  std::string built_on = name;
  bool is_distribution = false;  // Its releases have the tools of its foundation, in a version of their own.
  // Many folders have it beside another compiler, so it is a toolchain only if it is named or alone.
  bool is_commonplace = false;
  std::set<std::size_t> major_digits{2};  // Of its versions, so that a misspelt feature is an error.
  Strings compilers;                      // Any one of these programs makes a folder a toolchain.
  Strings helpers;                        // Its other programs.
  Strings folders;                        // Where it keeps programs beside bin, from the prefix.
  Strings libraries;                      // How the names of the shared libraries that hold its code begin.
  std::optional<Identity> (*recognise)(const Layout&) = nullptr;
  // What does its work beside its programs and libraries. Those that do not exist are passed over.
  std::vector<fs::path> (*files_to_hash)(const Layout&) = nullptr;
  std::vector<Tool> tools;
  std::vector<Feature> features;

  // Then its compilers take clang's options, write time traces and can be made to emit IR.
  bool is_llvm() const { return built_on == "llvm"; }
};

// For a static initialiser in the product's file.
bool register_product(Product product);

// By rank.
const std::vector<Product>& products();

// Null if there is none.
const Product* product_named(std::string_view name);
const Tool* tool_named(std::string_view name);
const Product* maker_of(std::string_view tool);

// The tool and flags that stand for a program: {"clang", "--driver-mode=g++"} for
// /usr/bin/clang++-19. Empty if it is no compiler.
Strings call_for_program(const std::string& program);

// For `recognise`: what the program prints for --version, or "" if it is not there.
std::string banner_of(const Layout& layout, const std::string& program);

// The dotted number that follows the expression `introduction`.
std::optional<Version> version_in(const std::string& text, std::string_view introduction);

}  // namespace assay
