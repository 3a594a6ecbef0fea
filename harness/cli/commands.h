#pragma once

#include <string>

#include "process/process.h"
#include "results/results.h"

// What each command does once main.cpp has read its options. Each returns the exit status.
namespace assay {

struct Selection {
  std::string filter;
  Strings case_folders;
  int jobs = available_cores();
};

struct RunOptions {
  std::string toolchain;
  Selection selection;
  std::string out;
  std::string shard;
  Demands demands;
  bool verbose = false;
};
int run_suite(const RunOptions& options);

struct ProveOptions {
  Selection selection;
  Strings releases;
  bool all = false;
  std::string out;
};
int prove(const ProveOptions& options);

int list_toolchains();
int print_toolchain_path(const std::string& name);
int show_toolchain(const std::string& name_or_path);

// For lit, CTest and RUN lines; no public interface.
struct PlanOptions {
  std::string toolchain;
  Strings case_folders;
  std::string work;
};
int plan_for_lit(const PlanOptions& options);
int plan_for_ctest(const PlanOptions& options);
int execute_for_lit();
int stand_in(const Strings& clang_tool_and_arguments);

}  // namespace assay
