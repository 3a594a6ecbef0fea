#include "testing/generated/ir/dialect.h"

#include "testing/generated/ir/operation.h"

namespace assay::generated {
namespace {

struct Spelling {
  const char* triple;
  std::array<int, 5> spaces;  // As Space.
  int first_with_bfloat;
};

// As BackEnd. SPIR-V has bfloat and integers of other widths only by extensions.
constexpr std::array<Spelling, 4> kSpellings{{{"nvptx64-nvidia-cuda", {1, 3, 0, 4, 0}, 17},
                                              {"amdgcn-amd-amdhsa", {1, 3, 5, 4, 0}, 18},
                                              {"spirv64-unknown-unknown", {1, 3, 0, 2, 4}, INT32_MAX},
                                              {"x86_64-unknown-linux-gnu", {0, 0, 0, 0, 0}, 17}}};

const Spelling& spelling_of(BackEnd back_end) { return kSpellings.at(static_cast<std::size_t>(back_end)); }

}  // namespace

bool Dialect::claims(Type type) const {
  if (type.kind == Type::kBrainFloat) return llvm >= spelling_of(back_end).first_with_bfloat;
  // Before that, x86 had another calling convention for a half than its runtime library has now.
  if (back_end == BackEnd::kHost && type.element() == Type{Type::kFloat, 16}) return llvm >= 15;
  return back_end != BackEnd::kSpirv || contains(std::array{1, 8, 16, 32, 64}, type.width);
}

bool Dialect::claims(const Node& node) const {
  if (node.operation == nullptr) return claims(node.type);
  const Operation& operation = *node.operation;
  return claims(node.type) && claims(node.t) && llvm >= operation.since &&
         (!operation.is_offered || operation.is_offered(node, *this));
}

bool Dialect::claims(const Input& input) const {
  if (input.is_loaded()) return true;
  if (input.source == Input::kInPadding) return has_blocks();
  const Type type = input.type;
  // libffi, which calls the host's kernels, knows no other types.
  if (back_end == BackEnd::kHost)
    return input.source == Input::kArgument && !type.is_vector() && type.width <= 64 &&
           (type.is_integer() || type.width >= 32);
  // OpenCL passes a struct only by its address, and no bool at all.
  return back_end != BackEnd::kSpirv || (input.source != Input::kField && type.width > 1);
}

bool Dialect::claims(const Program& program) const {
  return std::ranges::all_of(program.inputs, [&](const Input& input) { return claims(input); }) &&
         std::ranges::all_of(program.all_nodes(), [&](const Node* node) { return claims(*node); });
}

bool Dialect::is_executable(const Node& node) const {
  if (back_end != BackEnd::kSpirv || node.operation == nullptr) return true;
  const Operation& operation = *node.operation;
  const Type half{Type::kFloat, 16};
  const bool needs_library =
      operation.group == "convert" || operation.name.starts_with("reduce.fm") ||
      (operation.group == "float" && !contains(split("fadd fsub fmul fdiv fneg", ' '), operation.name));
  return !needs_library || (node.t.element() != half && node.type.element() != half);
}

bool Dialect::is_executable(const Program& program) const {
  // PoCL's optimiser loses the saturation when it converts a long vector of constants.
  const auto is_misfolded = [&](const Node* node) {
    return back_end == BackEnd::kSpirv && program.inputs.empty() && node->type.lanes >= 8 &&
           node->operation != nullptr && node->operation->name.ends_with("i.sat");
  };
  return std::ranges::all_of(program.all_nodes(),
                             [&](const Node* node) { return is_executable(*node) && !is_misfolded(node); });
}

int Dialect::generation() const {
  if (processor.starts_with("gfx")) return std::stoi(processor.substr(3, processor.size() - 5));
  return processor.starts_with("sm_") ? std::stoi(processor.substr(3)) : 0;
}

std::string Dialect::triple() const { return spelling_of(back_end).triple; }

int Dialect::number(Space space) const {
  return spelling_of(back_end).spaces.at(static_cast<std::size_t>(space));
}

std::string Dialect::alloca_suffix() const {
  const std::string space = qualifier(Space::kPrivate);
  return space.empty() ? "" : "," + space;
}

// PoCL packs the variables that state no alignment, and then crashes on storing their values.
std::string Dialect::variable_suffix() const { return back_end == BackEnd::kSpirv ? ", align 128" : ""; }

std::string Dialect::qualifier(Space space) const {
  return number(space) == 0 ? "" : fmt::format(" addrspace({})", number(space));
}

}  // namespace assay::generated
