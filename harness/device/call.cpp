#include "device/call.h"

#include "base/error.h"
#include "base/regex.h"

namespace assay {
namespace {

// A call's buffers and variables, for as long as they are on a device.
class Placement {
 public:
  explicit Placement(Device& device) : device_(device) {}

  Argument place(const TextArgument& given) {
    if (given.is_buffer) {
      const RawBuffer buffer(device_, given.contents.bytes);
      readers_.emplace_back(given.label, [&given, buffer, this] {
        return Array{given.contents.type, buffer.read(), given.contents.shape,
                     std::bit_cast<std::uint64_t>(buffer.address()), device_.poison_in(buffer.address())};
      });
      return buffer;
    }
    if (given.fields.empty()) return given.contents.type->scalar(given.contents[0]);
    std::vector<Argument> fields;
    for (const TextArgument& field : given.fields) {
      if (field.is_buffer) fields.push_back(place(field));
      for (std::size_t index = 0; !field.is_buffer && index < field.contents.size(); ++index)
        fields.push_back(field.contents.type->scalar(field.contents[index]));
    }
    return Argument::struct_of(fields);
  }

  void set(const Call::Variable& variable, const std::string& symbol) {
    const TextArgument& given = variable.value;
    const std::string bytes = given.fields.empty() ? given.contents.bytes : place(given).bytes;
    std::string whole = device_.read_variable(symbol);
    if (bytes.size() > whole.size())
      throw Error("{} has {}, too few for {}", given.label, counted(whole.size(), "byte"), bytes.size());
    if (!variable.is_only_read) device_.write_variable(symbol, whole.replace(0, bytes.size(), bytes));
    if (!given.fields.empty()) return;
    const std::size_t shown = variable.is_only_read ? whole.size() : bytes.size();
    readers_.emplace_back(given.label, [&given, symbol, shown, this] {
      return Array{given.contents.type, device_.read_variable(symbol).substr(0, shown), given.contents.shape};
    });
  }

  Call::Arrays read() const {
    Call::Arrays arrays;
    for (const auto& [label, read_now] : readers_) arrays.emplace_back(label, read_now());
    return arrays;
  }

 private:
  Device& device_;
  std::vector<std::pair<std::string, std::function<Array()>>> readers_;
};

Call::Variable parse_variable(const std::string& text, const TextArgument::Context& context) {
  static const Regex form(R"(^([^=]+)=(.+)$)");
  const auto parts = form.groups(text);
  if (!parts) throw Error("'{}' is not like scale=f32:2, table=rand:u8:16 or counter=u32", text);
  const std::string name = trim(parts->at(1));
  const std::string value = trim(parts->at(2));
  if (!mentions(value, ":")) return {{name, {&ElementType::named(value)}}, true};
  return {TextArgument::parse(value, name, context)};
}

}  // namespace

Call Call::parse(Launch shape, const Strings& arguments, const Strings& variables,
                 const TextArgument::Context& context) {
  Call call{std::move(shape)};
  for (const std::string& text : arguments)
    call.arguments.push_back(TextArgument::parse(text, fmt::format("arg{}", call.arguments.size()), context));
  for (const std::string& text : variables) call.variables.push_back(parse_variable(text, context));
  return call;
}

Strings Call::labels() const {
  Strings all;
  const auto add_buffers = [&](const TextArgument& given) {
    for (const TextArgument* buffer : given.buffers()) all.push_back(buffer->label);
  };
  for (const TextArgument& argument : arguments) add_buffers(argument);
  for (const Variable& variable : variables)
    variable.value.fields.empty() ? all.push_back(variable.value.label) : add_buffers(variable.value);
  return all;
}

std::pair<Call::Arrays, Call::Arrays> Call::perform(Device& device, const ModuleInterface& module) const {
  Placement placement(device);
  Launch launch = shape;
  launch.kernel = module.kernel_named(shape.kernel);
  for (const TextArgument& argument : arguments) launch.arguments.push_back(placement.place(argument));
  for (const Variable& variable : variables)
    placement.set(variable, module.variable_named(variable.value.label));
  Arrays before = placement.read();
  device.launch(launch);
  return {std::move(before), placement.read()};
}

}  // namespace assay
