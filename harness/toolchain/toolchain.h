#pragma once

#include "base/process.h"
#include "model/results.h"
#include "model/version.h"
#include "toolchain/layout.h"

namespace assay {

// What was found out about the compiler under test. Nothing of it is cached, because a toolchain
// may be rebuilt in place, or hide behind wrapper scripts, at any time.
struct Toolchain {
  std::string name;  // In the catalog, or else its path.
  Layout layout;
  std::string vendor;
  Products products;
  Products versions;  // Those, and what they are built on.
  std::string revision;
  bool assertions = false;
  // As a clang does that was built without the host's back end. Even device code needs a host's types.
  bool lacks_default_target = false;
  // With the processors that each lists. One that gives no list is taken to know all.
  std::map<BackEnd, Strings> back_ends;
  std::map<std::string, Strings> processors_of_tools;  // Of those that list their own: see Tool.

  // How to call it, by the names that RUN lines write after a %.
  std::map<std::string, Strings> commands;

  // What the user adds to the compiles of kernels and cells, and how each of the commands is given that.
  std::string flags;
  std::map<std::string, Strings> added_flags;
  std::set<BackEnd> refusers_of_flags;  // As NVPTX is of -global-isel.

  // The commands and back ends that cannot compile even a trivial input.
  std::set<std::string> broken;

  // The product that names it: a translator or DPC++ rather than the LLVM inside.
  const Products::value_type& main_product() const;

  // Of the LLVM that it is, or is built on; 0 if there is none.
  int llvm_major() const { return versions.contains("llvm") ? versions.at("llvm").major() : 0; }

  // All but the hash, which takes a while.
  ToolchainRecord record() const;
};

// From a catalog name, which is installed if need be, or a path. "" is the default release.
Toolchain open_toolchain(const std::string& name_or_path, const std::string& flags = "");

// What open_toolchain takes to give the one that these results are of, as it is now.
std::string name_to_reopen(const Results& results);

// Results with no tests yet: what is being tested, on what, and when.
Results begin_results(const Toolchain& toolchain);

// Fills in back ends, processors and what is broken.
//
// An ability is read from the toolchain's own lists and never from a trial compile, which would let
// a back end that always crashes pass as absent. The trial compiles are controls: a tool that fails
// on trivial input has not shown a known bug when it fails on a case, whatever it prints.
void probe_abilities(Toolchain& toolchain);

// The back ends that decline to compile an empty module with the added flags. One that crashes is not among
// them.
std::set<BackEnd> find_refusers_of_flags(const Toolchain& toolchain);

}  // namespace assay
