#include "testing/project/launches.h"

#include <cmath>

#include "base/error.h"
#include "base/symbols.h"
#include "base/toml.h"

namespace assay {
namespace {

std::string text_of_launch_key(const toml::node& value, std::string_view key) {
  if (!value.is_string()) throw Error("{} takes text in quotes", key);
  return value.value_or("");
}

Strings texts_of_launch_key(const toml::node& value, std::string_view key) {
  const toml::array* list = value.as_array();
  if (list == nullptr || (!list->empty() && !list->is_homogeneous<std::string>()))
    throw Error(R"({} takes a list of texts, like ["a", "b"])", key);
  return strings_in(TomlNode(value));
}

std::uint64_t count_of_launch_key(const toml::node& value, std::string_view key) {
  if (!value.is_integer() || value.value_or(std::int64_t{-1}) < 0)
    throw Error("{} takes a whole number", key);
  return value.value_or(std::int64_t{0});
}

Extent extent_of_launch_key(const toml::node& value, const std::string& key, std::size_t most) {
  Strings sizes;
  for (const TomlNode size : value.is_array() ? elements_of(TomlNode(value)) : std::vector{TomlNode(value)})
    sizes.push_back(std::to_string(count_of_launch_key(*size.node(), key)));
  return Extent::parse(key, join(sizes, ","), most);
}

void read_launch_key(const std::string& key, const toml::node& value, LaunchRecord& launch) {
  const std::map<std::string, std::string*> texts{
      {"kernel", &launch.shape.kernel}, {"file", &launch.file}, {"skip", &launch.skip}};
  const std::map<std::string, Strings*> lists{{"args", &launch.arguments},
                                              {"variables", &launch.variables},
                                              {"ignore", &launch.leeway.ignored},
                                              {"unordered", &launch.leeway.unordered}};
  if (texts.contains(key)) {
    *texts.at(key) = text_of_launch_key(value, key);
  } else if (lists.contains(key)) {
    *lists.at(key) = texts_of_launch_key(value, key);
  } else if (key == "grid") {
    launch.shape.grid = extent_of_launch_key(value, key, INT32_MAX);
  } else if (key == "block") {
    launch.shape.block = extent_of_launch_key(value, key, 1 << 16);
  } else if (key == "shared") {
    launch.shape.shared_bytes = count_of_launch_key(value, key);
  } else if (key == "seed") {
    launch.context.seed = count_of_launch_key(value, key);
  } else if (key == "tolerance") {
    const double share = value.value_or(-1.0);
    if (std::isnan(share) || share < 0 || share >= 1)
      throw Error("tolerance takes a number from 0 to below 1");
    launch.leeway.tolerance = share;
  } else {
    throw Error("unknown key '{}': see docs/launches.md", key);
  }
}

// Random buffers are not made for this, since a project may have thousands.
std::string identity_of(const LaunchRecord& launch) {
  static const Regex file_name(R"((?:npy|raw:\w+):(.+?)(?:/\w+:|$))");
  const Leeway& leeway = launch.leeway;
  Strings parts = launch.options("") + Strings{fmt::to_string(leeway.tolerance.value_or(-1)),
                                               join(leeway.ignored, ","), join(leeway.unordered, ",")};
  for (const std::string& text : launch.arguments + launch.variables) {
    for (const std::string& name : file_name.capture_all(replace_all(text, "/npy:", "/x:/npy:")))
      parts.push_back(hash_files({launch.context.folder / name}));
  }
  return hash_text(join(parts, "\n"));
}

LaunchRecord read_launch(const toml::node& node, const fs::path& file) {
  const auto place_of = [&](const toml::node& part) {
    return fmt::format("{}:{}", file.string(), part.source().begin.line);
  };
  LaunchRecord launch{.place = place_of(node), .context = {.folder = fs::absolute(file).parent_path()}};
  const toml::node* read = &node;
  try {
    for (const auto& [key, value] : *node.as_table())
      read_launch_key(std::string(key.str()), *(read = &value), launch);
    read = &node;
    if (launch.shape.kernel.empty()) throw Error("a launch needs a kernel");
    if (launch.skip.empty()) launch.identity = identity_of(launch);
  } catch (const Error& mistake) {
    throw Error("{}: {}", place_of(*read), mistake.what());
  }
  return launch;
}

}  // namespace

// Each is some tens to a thousand roundings, since builds may fuse and order a sum differently.
double usual_tolerance(const ElementType& type) {
  return type.name == "f64" ? 1e-12 : type.name == "f32" ? 1e-4 : type.name == "f16" ? 1e-2 : 5e-2;
}

Strings LaunchRecord::kernels_among(const Strings& symbols, const fs::path& source) const {
  const bool is_in_file = file.empty() || ("/" + source.string()).ends_with("/" + file);
  return is_in_file ? symbols_named(shape.kernel, symbols) : Strings{};
}

Strings LaunchRecord::options(const std::string& symbol) const {
  Strings words{"--kernel", symbol, "--grid", shape.grid.text(), "--block", shape.block.text()};
  if (shape.shared_bytes > 0) words = words + Strings{"--shared", std::to_string(shape.shared_bytes)};
  if (context.seed != TextArgument::Context{}.seed)
    words = words + Strings{"--seed", std::to_string(context.seed)};
  for (const std::string& variable : variables) words = words + Strings{"--var", variable};
  return words + arguments;
}

std::vector<LaunchRecord> read_launches(const fs::path& file) {
  const toml::table table = read_toml(file);
  std::vector<LaunchRecord> launches;
  for (const auto& [key, value] : table) {
    if (key != "launch" || !value.is_array_of_tables())
      throw Error("{}:{}: each launch begins with the line [[launch]]", file.string(),
                  value.source().begin.line);
    for (const toml::node& node : *value.as_array()) launches.push_back(read_launch(node, file));
  }
  return launches;
}

}  // namespace assay
