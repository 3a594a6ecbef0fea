#pragma once

#include <map>

#include "testing/generated/conformance/cells.h"

// What the cells of several operations are written with.
namespace assay::generated {

// What the results of one cell are made of.
class Parts {
 public:
  Parts(Program& program, Builder& builder, Random& random, Input::Source source)
      : builder(builder), random(random), program_(program), source_(source) {}

  // The same node each time that it is asked for.
  NodeId input(std::size_t number, Type type);

  // With `first` as its first operand, or as its second if `swaps`. The others are constants, or inputs.
  NodeId around(const std::string& name, NodeId first, bool has_constants, std::size_t next_input,
                bool swaps = false);

  NodeId lane(NodeId vector, int index);
  NodeId convert(const std::string& name, NodeId value, Type to) { return builder.apply(name, {value}, to); }
  NodeId with(const std::string& name, NodeId value, Word constant) {
    return builder.apply(name, {value, builder.splat(builder.type_of(value), constant)});
  }

  Builder& builder;
  Random& random;

 private:
  Program& program_;
  Input::Source source_;
  std::map<std::pair<std::size_t, std::string>, NodeId> inputs_;
};

// A value of which the compiler knows that it has only so many bits, or so many and a sign.
NodeId narrow(Parts& parts, const std::string& how, std::size_t input, Type type, int bits);

// Gives the result with this number.
using Form = std::function<NodeId(Parts&, int number)>;

// One with divergent inputs, and for some types one with uniform inputs.
void add_cell(std::vector<Cell>& cells, const std::string& name, Type type, const Form& form, int forms = 6,
              Cell::Rank rank = Cell::kSampled);

}  // namespace assay::generated
