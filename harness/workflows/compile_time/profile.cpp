#include "workflows/compile_time/profile.h"

#include <cstring>
#include <deque>
#include <unordered_map>

#include "base/error.h"
#include "base/regex.h"
#include "model/count_record.h"
#include "workflows/compile_time/pass_names.h"
#include "workflows/compile_time/symbol_table.h"

namespace assay {
namespace {

// As shares of the whole. What is smaller would swell the results, and explain no change that can be found.
constexpr double kLeastPass = 0.00005;
constexpr double kLeastFunction = 0.0002;
constexpr double kLeastStack = 0.001;
constexpr int kCallsBelowAPass = 3;

struct Record {
  counter::Header header{};
  std::vector<counter::Image> images;
  std::vector<counter::Block> blocks;
  std::vector<counter::Frame> frames;

  explicit Record(const fs::path& file) {
    const std::string bytes = read_bytes(file);
    std::size_t offset = 0;
    const auto take = [&](void* into, std::size_t size) {
      if (bytes.size() - offset < size)
        throw Error("a count is cut short, as when a process is killed or the disk is full");
      std::memcpy(into, bytes.data() + offset, size);
      offset += size;
    };
    const auto take_all = [&](auto& items, std::size_t count) {
      items.resize(count);
      take(items.data(), count * sizeof items.front());
    };
    take(&header, sizeof header);
    take_all(images, header.images);
    take_all(blocks, header.blocks);
    take_all(frames, header.frames);
  }
};

// Passes, each with the calls below it.
class CallTree {
 public:
  static constexpr std::size_t kRoot = 0;

  std::size_t child(std::size_t parent, const std::string& name) {
    const auto [entry, is_new] = nodes_[parent].children.try_emplace(name, nodes_.size());
    if (is_new) nodes_.push_back({parent});
    return entry->second;
  }

  void charge(std::size_t node, double instructions) {
    for (; node != kRoot; node = nodes_[node].parent) nodes_[node].total += instructions;
  }

  void write(double whole, Profile& profile) const {
    for (const auto& [pass, node] : nodes_[kRoot].children) {
      if (nodes_[node].total >= kLeastPass * whole) profile.passes[pass] = nodes_[node].total;
      if (nodes_[node].total >= kLeastStack * whole)
        write_stacks(node, pass, kLeastStack * whole, profile.stacks);
    }
  }

 private:
  struct Node {
    std::size_t parent = kRoot;
    double total = 0;
    std::map<std::string, std::size_t> children;
  };

  void write_stacks(std::size_t node, const std::string& stack, double least, Metrics& stacks) const {
    double own = nodes_[node].total;
    for (const auto& [name, below] : nodes_[node].children) {
      if (nodes_[below].total < least) continue;
      own -= nodes_[below].total;
      write_stacks(below, stack + ";" + name, least, stacks);
    }
    if (own > 0) stacks[stack] = own;
  }

  std::deque<Node> nodes_{1};
};

class Attribution {
 public:
  void add(const Record& record) {
    images_.clear();
    for (const counter::Image& image : record.images) {
      const fs::path path = image.path.data();
      images_[image.start] = {image.end, &files_.try_emplace(path, path).first->second};
    }
    for (const counter::Block& block : record.blocks)
      function_at(block.address).instructions += static_cast<double>(block.executions * block.instructions);
    add_stacks(record.frames, files_.at(record.images.front().path.data()).label);
  }

  Profile finish(double whole) {
    // Demangling all would take longer than the rest, and these cannot add up to much.
    constexpr double kNotWorthAName = kLeastFunction / 20;
    Profile profile;
    for (auto& [symbol, function] : functions_) {
      if (function.instructions >= kNotWorthAName * whole)
        profile.functions[function.role().name] += function.instructions;
    }
    std::erase_if(profile.functions,
                  [&](const auto& entry) { return entry.second < kLeastFunction * whole; });
    tree_.write(whole, profile);
    return profile;
  }

 private:
  struct File {
    // Without a version, so that two releases' match.
    explicit File(const fs::path& path)
        : symbols(path), label("[" + Regex(R"((-[\d.]+|\.so.*)$)").replace_all(path.filename(), "") + "]") {}

    SymbolTable symbols;
    std::string label;  // For what has no symbol.
  };

  struct Function {
    const char* symbol = nullptr;
    double instructions = 0;
    std::optional<FunctionRole> known_role;

    const FunctionRole& role() {
      if (!known_role) known_role = *symbol == '[' ? FunctionRole{symbol} : role_of_function(symbol);
      return *known_role;
    }
  };

  // Where a frame is in the tree.
  struct Place {
    std::size_t pass, node;
    int depth = 0;
    const FunctionRole* function = nullptr;
    bool is_in_tree = true;
  };

  Function& function_at(std::uint32_t address) {
    const char* symbol = "[unknown]";
    if (const auto image = images_.lower_bound(address);
        image != images_.end() && address < image->second.first) {
      const File& file = *image->second.second;
      symbol = file.symbols.function_at(address - image->first);
      if (symbol == nullptr) symbol = file.label.c_str();
    }
    return functions_.try_emplace(symbol, Function{symbol}).first->second;
  }

  Place place_below(const Place& caller, const FunctionRole& function) {
    const bool is_called_as_a_pass =
        function.pass.empty() && caller.function != nullptr && caller.function->calls_passes;
    const std::string pass = is_called_as_a_pass ? pass_named_after(function.name) : function.pass;
    if (const std::size_t node = pass.empty() ? caller.pass : tree_.child(CallTree::kRoot, pass);
        node != caller.pass)
      return {node, node, 0, &function};
    const bool is_again =
        !pass.empty() || (caller.function != nullptr && caller.function->name == function.name);
    if (is_again || caller.depth == kCallsBelowAPass)
      return {caller.pass, caller.node, caller.depth, &function, is_again && caller.is_in_tree};
    return {caller.pass, tree_.child(caller.node, function.name), caller.depth + 1, &function};
  }

  // A stack is cut to the innermost pass, the first calls below it, and the function that was executing.
  void add_stacks(const std::vector<counter::Frame>& frames, const std::string& program) {
    const std::size_t outside = tree_.child(CallTree::kRoot, program);
    std::vector<Place> places{{outside, outside, kCallsBelowAPass}};
    for (const counter::Frame& frame : std::span(frames).subspan(1)) {
      const FunctionRole& function = function_at(frame.address).role();
      const Place& place = places.emplace_back(place_below(places.at(frame.caller), function));
      if (frame.samples == 0) continue;
      tree_.charge(place.is_in_tree ? place.node : tree_.child(place.node, function.name),
                   static_cast<double>(frame.samples) * counter::kInstructionsPerSample);
    }
  }

  std::map<fs::path, File> files_;
  // The ends and files of one record's, by their starts.
  std::map<std::uint32_t, std::pair<std::uint32_t, const File*>, std::greater<>> images_;
  std::unordered_map<const char*, Function> functions_;
  CallTree tree_;
};

}  // namespace

Count read_count(const std::vector<fs::path>& records, const std::vector<fs::path>& other_programs) {
  Count count;
  Attribution attribution;
  for (const fs::path& file : records) {
    const Record record(file);
    if (contains(other_programs, fs::path(record.images.at(0).path.data()))) continue;
    count.instructions += static_cast<double>(record.header.instructions);
    count.peak_heap = std::max(count.peak_heap, static_cast<double>(record.header.peak_heap));
    attribution.add(record);
  }
  count.profile = attribution.finish(count.instructions);
  return count;
}

}  // namespace assay
