#pragma once

#include "testing/generated/ir/element.h"

namespace assay::generated {

struct Operation;
struct Node;

// An index among the nodes of a body.
using NodeId = std::size_t;

// Straight-line code. A branch, a loop or a call is one node, which has bodies of its own.
struct Body {
  std::vector<Node> nodes;  // Each comes after its operands.
  std::vector<NodeId> results;

  // Without the nodes that no result depends on.
  Body pruned() const;
  // The number of its operations, with those of the bodies within it.
  std::size_t size() const;
};

struct Node {
  Type type;

  // It is a parameter of its body, or a constant, or else an operation.
  std::optional<std::size_t> parameter;
  std::vector<Word> constant;
  const Operation* operation = nullptr;

  Type t, u;  // What T and U stand for in the operation's shape.
  std::vector<NodeId> operands;
  std::vector<int> numbers;  // What the operation needs at compile time, such as a shuffle's mask.
  std::vector<Body> bodies;
};

// A parameter of a kernel.
struct Input {
  enum Source : std::uint8_t {
    kDivergent,  // Loaded by each thread for itself.
    kUniform,    // Loaded from one place for the whole block.
    kArgument,
    kField,      // Of a struct that is an argument.
    kByValue,    // The same, where the kernel is given the struct's address.
    kInPadding,  // The same, in bytes that the struct's type has as padding, as a union's type may.
  };

  Type type;
  Source source = kDivergent;
  // Draw it below this number, as the amount of a shift must be. 0 is no limit.
  int below = 0;
  // Draw it near the limits of this type, to which it is converted.
  std::optional<Type> near;
  // If there are any, nothing is drawn. Then all the inputs of the program have them.
  Column values;

  bool is_loaded() const { return source <= kUniform; }
};

// A kernel in which each thread computes some values of one type from its inputs.
struct Program {
  std::string name;
  std::uint64_t seed = 0;  // Of its inputs.
  std::vector<Input> inputs;
  Body body;
  std::size_t draws = 256;  // About how many elements are drawn for each input.

  Type result_type() const { return body.nodes[body.results.front()].type; }
  // Threads in a block.
  std::size_t block() const;
  std::size_t dynamic_shared_bytes() const;

  // Then no input is loaded, and each row is a launch of its own.
  bool has_arguments() const { return !inputs.empty() && !inputs.front().is_loaded(); }

  // Without dead nodes, and the inputs that only they used.
  Program pruned() const;
  // Every node, with those of the bodies within.
  std::vector<const Node*> all_nodes() const;
};

}  // namespace assay::generated
