#include "testing/generated/ir/module.h"

#include <cstring>

#include "base/regex.h"
#include "testing/generated/ir/operation.h"
#include "testing/generated/ir/printer.h"

namespace assay::generated {
namespace {

constexpr const char* kOnlyKernel = "run";

bool needs_scratch(const Program& program, const Dialect& dialect) {
  return std::ranges::any_of(program.all_nodes(), [&](const Node* node) {
    return node->operation != nullptr && mentions(node->operation->text.of(*node, dialect), "scratch");
  });
}

// The byte before it leaves the value to be aligned.
std::string struct_around(Type type) { return fmt::format("{{i8, {}}}", type.text()); }

const char* const kOwnItem = "%item = call spir_func i64 @_Z13get_global_idj(i32 0)\n";

// These define %thread and %group.
std::string identity_lines(const Dialect& dialect) {
  return std::array{R"(%thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
                       %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x())",
                    R"(%thread = call i32 @llvm.amdgcn.workitem.id.x()
                       %group = call i32 @llvm.amdgcn.workgroup.id.x())",
                    "%group = trunc i64 %item to i32", "%group = load i32, i32* @group"}
      .at(static_cast<std::size_t>(dialect.back_end));
}

const char* const kHostGroup = R"(@group = internal global i32 0
define void @assay_enter_group(i32 %number) {
  store i32 %number, i32* @group
  ret void
}
)";

class KernelWriter {
 public:
  KernelWriter(const Program& program, const Dialect& dialect, const std::string& symbol, bool is_dispatched)
      : program_(program),
        dialect_(dialect),
        symbol_(symbol),
        is_dispatched_(is_dispatched),
        prologue_(dialect, symbol, ""),
        printer_(dialect, symbol, symbol == kOnlyKernel ? "v" : symbol + "_") {
    if (is_dispatched) parameters_.emplace_back("i64 %item");
    Strings values;
    for (const Input& input : program.inputs)
      values.push_back(take(input, fmt::format("%in{}", values.size())));
    const Strings results = printer_.print(program.body, values);
    add_buffer(program.result_type().container(), "", "%out");
    for (std::size_t index = 0; index < results.size(); ++index) store(results[index], index);
    if (needs_scratch(program, dialect)) add_buffer(Type::named("i8"), "", "%memory");
    write_prologue();
  }

  // The types of its buffers.
  const Strings& buffers() const { return buffers_; }

  std::string text(std::string_view convention, std::set<std::string>& declarations) const {
    for (const Printer* printer : {&prologue_, &printer_})
      declarations.insert(printer->declarations().begin(), printer->declarations().end());
    return fmt::format("{}define {}void @{}({}) {}{{\n{}{}  ret void\n}}\n", printer_.definitions(),
                       convention, symbol_, join(parameters_, ", "), is_dispatched_ ? "noinline " : "",
                       prologue_.lines(), printer_.lines());
  }

 private:
  std::string global(Type type) const { return dialect_.pointer(type.text(), Space::kGlobal); }

  void add_buffer(Type container, std::string_view attributes, const std::string& name) {
    buffers_.push_back(global(container));
    parameters_.push_back(fmt::format("{} {}{}", global(container), attributes, name));
  }

  std::string take(const Input& input, const std::string& name) {
    const std::string type = input.type.text();
    const std::string whole = struct_around(input.type);
    if (input.is_loaded()) {
      load(input, name);
    } else if (input.source == Input::kArgument) {
      parameters_.push_back(type + " " + name);
    } else if (input.source == Input::kField) {
      parameters_.push_back(fmt::format("{} {}.whole", whole, name));
      printer_.add(fmt::format("{0} = extractvalue {1} {0}.whole, 1", name, whole));
    } else if (input.source == Input::kByValue) {
      const Space space = add_struct(input, whole, name);
      printer_.add(
          fmt::format("{0}.at = getelementptr {1}, {2} {0}.whole, i32 0, i32 1\n{0} = load {3}, {4} {0}.at",
                      name, whole, dialect_.pointer(whole, space), type, dialect_.pointer(type, space)));
    } else {
      take_from_padding(input, name);
    }
    return name;
  }

  // Gives the space that the parameter points to.
  Space add_struct(const Input& input, const std::string& whole, const std::string& name) {
    const bool is_amdgpu = dialect_.back_end == BackEnd::kAmdgpu;
    const Space space = is_amdgpu ? Space::kConstant : Space::kPrivate;
    parameters_.push_back(fmt::format("{} {}({}) align {} {}.whole", dialect_.pointer(whole, space),
                                      is_amdgpu ? "byref" : "byval", whole, input.type.stride(), name));
    return space;
  }

  // Where the struct may be written, the store makes the kernel work on a copy.
  void take_from_padding(const Input& input, const std::string& name) {
    const std::string type = input.type.text();
    const std::string whole = fmt::format("{{{}, i8}}", type);
    const Space space = add_struct(input, whole, name);
    printer_.add(fmt::format(R"({0}.first = getelementptr {1}, {2} {0}.whole, i32 %zero, i32 0
                                {0}.at = getelementptr {3}, {4} {0}.first, i32 1)",
                             name, whole, dialect_.pointer(whole, space), type,
                             dialect_.pointer(type, space)));
    if (space == Space::kPrivate)
      printer_.add(fmt::format("store volatile {0} zeroinitializer, {0}* {1}.first", type, name));
    printer_.add(fmt::format("{0} = load {1}, {2} {0}.at", name, type, dialect_.pointer(type, space)));
  }

  // AMDGPU loads a uniform value into a scalar register only if it knows that nothing writes there.
  void load(const Input& input, const std::string& name) {
    const Type container = input.type.container();
    const bool is_uniform = input.source == Input::kUniform;
    add_buffer(container, is_uniform ? "noalias readonly " : "", name + ".all");
    const std::string loaded = container == input.type ? name : name + ".kept";
    printer_.add(fmt::format("{0}.at = getelementptr {1}, {2} {0}.all, i32 {3}\n{4} = load {1}, {2} {0}.at",
                             name, container.text(), global(container), is_uniform ? "%group" : "%row",
                             loaded));
    if (input.type.width == 1) {
      printer_.add(fmt::format("{} = icmp ne {} {}, zeroinitializer", name, container.text(), loaded));
    } else if (container != input.type) {
      printer_.add(fmt::format("{} = trunc {} {} to {}", name, container.text(), loaded, input.type.text()));
    }
  }

  // AMDGPU crashes on a zext of <3 x i24>, which would hide every other operation on that type. The xor
  // keeps the compiler from putting that zext together again.
  void widen_by_lane(const std::string& value, const std::string& name) {
    const Type type = program_.result_type();
    std::string whole = "undef";
    for (int lane = 0; lane < type.lanes; ++lane) {
      const std::string next = lane + 1 == type.lanes ? name : fmt::format("{}.with{}", name, lane);
      printer_.add(fmt::format(
          "{0}.lane{1} = extractelement {2} {3}, i32 {1}\n{0}.wide{1} = zext {4} {0}.lane{1} to {5}\n"
          "{0}.apart{1} = xor i32 {0}.wide{1}, %zero\n{6} = insertelement {7} {8}, {5} {0}.apart{1}, i32 {1}",
          name, lane, type.text(), value, type.element().text(), type.container().element().text(), next,
          type.container().text(), whole));
      whole = next;
    }
  }

  void store(const std::string& value, std::size_t index) {
    const Type type = program_.result_type();
    const Type container = type.container();
    const std::string name = fmt::format("%out{}", index);
    if (type.width == 1) {
      printer_.add(fmt::format("{0} = select {1} {2}, {3} {4}, {3} zeroinitializer", name, type.text(), value,
                               container.text(), constant_text(container, std::vector<Word>(type.lanes, 1))));
    } else if (container != type && container == kInt.with_lanes(3)) {
      widen_by_lane(value, name);
    } else if (container != type) {
      printer_.add(fmt::format("{} = zext {} {} to {}", name, type.text(), value, container.text()));
    }
    const std::size_t count = program_.body.results.size();
    if (index == 0 && count > 1) printer_.add(fmt::format("%results = mul i32 %row, {}", count));
    if (index > 0) printer_.add(fmt::format("{}.place = add i32 %results, {}", name, index));
    printer_.add(fmt::format("{0}.at = getelementptr {1}, {2} %out, i32 {3}\nstore {1} {4}, {2} {0}.at", name,
                             container.text(), global(container),
                             index > 0   ? name + ".place"
                             : count > 1 ? "%results"
                                         : "%row",
                             container == type ? value : name));
  }

  // Only the lines whose values are used, so that a reproducer is short.
  void write_prologue() {
    const std::size_t block = dialect_.block_of(program_);
    const std::string bytes = global(Type::named("i8"));
    const Strings lines =
        split((dialect_.back_end == BackEnd::kSpirv && !is_dispatched_ ? kOwnItem : "") +
                  identity_lines(dialect_) + (dialect_.has_blocks() ? "" : "\n%thread = add i32 0, 0") +
                  fmt::format(R"(
              %last_thread = add i32 {0}, -1
              %first = mul i32 %group, {0}
              %row = add i32 {3}
              %zero = lshr i32 %group, 20
              %own_bytes = mul i32 %row, {1}
              %scratch = getelementptr i8, {2} %memory, i32 %own_bytes
              %team_bytes = mul i32 %first, {1}
              %team_scratch = getelementptr i8, {2} %memory, i32 %team_bytes)",
                              block, kScratchBytes, bytes, block == 1 ? "%group, 0" : "%first, %thread"),
              '\n');
    std::string used;
    const std::string body = printer_.lines();
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
      const std::string name = line->substr(0, line->find(' '));
      if (mentions(body, name) || mentions(used, name)) used.insert(0, *line + "\n");
    }
    prologue_.add(used);
  }

  const Program& program_;
  const Dialect& dialect_;
  std::string symbol_;
  bool is_dispatched_;
  Printer prologue_, printer_;
  Strings parameters_, buffers_;
};

std::string symbol_of(std::size_t number) { return fmt::format("cell{}", number); }

// PoCL inlines a function that asks for its work item, and its passes fail on some of the kernels that
// result.
std::string dispatcher(const std::vector<Strings>& callees, std::size_t buffers) {
  std::string text = fmt::format("define spir_kernel void @{}(i32 %which", kOnlyKernel);
  for (std::size_t index = 0; index < buffers; ++index)
    text += fmt::format(", i8 addrspace(1)* %buffer{}", index);
  text += fmt::format(") {{\n  {}", kOwnItem);
  for (std::size_t number = 0; number < callees.size(); ++number) {
    text += fmt::format(
        "  %is{0} = icmp eq i32 %which, {0}\n  br i1 %is{0}, label %call{0}, label %past{0}\ncall{0}:\n",
        number);
    Strings arguments;
    for (const std::string& type : callees[number]) {
      const std::string name = fmt::format("%given{}.{}", number, arguments.size());
      text += fmt::format("  {} = bitcast i8 addrspace(1)* %buffer{} to {}\n", name, arguments.size(), type);
      arguments.push_back(type + " " + name);
    }
    text += fmt::format("  call spir_func void @{}(i64 %item, {})\n  ret void\npast{}:\n", symbol_of(number),
                        join(arguments, ", "), number);
  }
  return text + "  ret void\n}\n";
}

std::string bytes_of(const Value& value, Type type) {
  std::string bytes(type.stride(), '\0');
  const std::size_t size = type.container().width / 8;
  for (std::size_t lane = 0; lane < value.size(); ++lane) {
    const Word bits = value[lane].bits();
    std::memcpy(&bytes[lane * size], &bits, size);
  }
  return bytes;
}

}  // namespace

Module Module::of(const std::vector<const Program*>& programs, const Dialect& dialect) {
  const bool is_dispatched = dialect.back_end == BackEnd::kSpirv && programs.size() > 1 &&
                             std::ranges::none_of(programs, &Program::has_arguments);
  const char* convention = is_dispatched ? "spir_func "
                                         : std::array{"ptx_kernel ", "amdgpu_kernel ", "spir_kernel ", ""}.at(
                                               static_cast<std::size_t>(dialect.back_end));
  Module module{dialect.back_end == BackEnd::kHost ? kHostGroup : "", programs.size()};
  std::set<std::string> declarations;
  std::vector<Strings> callees;
  for (const Program* program : programs) {
    const KernelWriter writer(*program, dialect,
                              programs.size() == 1 ? kOnlyKernel : symbol_of(callees.size()), is_dispatched);
    if (programs.size() > 1)
      module.text += fmt::format("; {} is {}\n", symbol_of(callees.size()), program->name);
    module.text += writer.text(convention, declarations);
    callees.push_back(writer.buffers());
    if (is_dispatched)
      module.dispatched_buffers = std::max(module.dispatched_buffers, writer.buffers().size());
  }
  if (is_dispatched) {
    module.text += dispatcher(callees, module.dispatched_buffers);
    Printer prologue(dialect, kOnlyKernel, "");
    prologue.add(kOwnItem);
    declarations.insert(prologue.declarations().begin(), prologue.declarations().end());
  }
  for (const std::string& declaration : declarations) module.text += declaration + "\n";
  return module;
}

std::string Module::kernel(std::size_t number) const {
  return programs == 1 || dispatched_buffers > 0 ? kOnlyKernel : symbol_of(number);
}

std::vector<std::size_t> Module::named_in(const std::string& message) const {
  static const Regex symbol(R"(cell(\d{1,6}))");
  std::set<std::size_t> numbers;
  for (const std::string& number : symbol.capture_all(message)) numbers.insert(std::stoul(number));
  return {numbers.begin(), numbers.lower_bound(programs)};
}

std::vector<Parameter> parameters_for(const Program& program, const Sample& sample, const Dialect& dialect) {
  std::vector<Parameter> parameters;
  for (const Input& input : program.inputs) {
    const Column& column = sample.inputs[parameters.size()];
    const bool is_struct = input.source >= Input::kField;
    std::string bytes(is_struct ? input.type.stride() : 0, '\x55');
    for (std::size_t row = 0; row < column.size(); row += input.source == Input::kUniform ? sample.block : 1)
      bytes += bytes_of(column[row], input.type);
    parameters.push_back({input.is_loaded() ? Parameter::kBuffer
                          : is_struct       ? Parameter::kStruct
                                            : Parameter::kValue,
                          input.type, bytes});
  }
  const Type result = program.result_type();
  parameters.push_back({Parameter::kResults, result,
                        std::string(sample.rows() * sample.wanted.size() * result.stride(), '\0')});
  if (needs_scratch(program, dialect))
    parameters.push_back({Parameter::kScratch, kInt, std::string(sample.rows() * kScratchBytes, '\0')});
  return parameters;
}

Word result_in(const std::string& bytes, Type type, std::size_t place, int lane) {
  const std::size_t size = type.container().width / 8;
  Word bits = 0;
  std::memcpy(&bits, &bytes.at((place * type.stride()) + (lane * size)), size);
  return bits;
}

}  // namespace assay::generated
