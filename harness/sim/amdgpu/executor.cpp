#include "sim/amdgpu/executor.h"

#include "sim/amdgpu/memory.h"
#include "sim/core/retrial.h"
#include "sim/core/scheduler.h"

namespace assay::sim::amdgpu {
namespace {

// What the runtime adds for a kernel whose stack has no bound.
constexpr std::size_t kDynamicStack = 16 << 10;

void put(Bytes& bytes, std::size_t offset, std::size_t size, Bits value) {
  if (offset + size > bytes.size() || size > sizeof value)
    throw Fault{"an argument lies beyond the kernel's arguments"};
  bytes.at(offset, size).put(0, size, {value});
}

// Nothing for padding, and for what is not known.
std::optional<Bits> hidden_value(const std::string& kind, const Dispatch& dispatch) {
  const Launch& launch = dispatch.launch;
  const auto along = [&](const Extent& extent) {
    return std::array{extent.x, extent.y, extent.z}.at(kind.back() - 'x');
  };
  if (kind.starts_with("hidden_block_count_")) return along(launch.grid);
  if (kind.starts_with("hidden_group_size_")) return along(launch.block);
  if (kind.starts_with("hidden_remainder_")) return 0;
  if (kind.starts_with("hidden_global_offset_")) return 0;
  if (kind == "hidden_grid_dims") return std::max(launch.grid.dimensions(), launch.block.dimensions());
  if (kind == "hidden_dynamic_lds_size") return launch.shared_bytes;
  if (kind == "hidden_private_base") return kPrivateAperture >> 32;
  if (kind == "hidden_shared_base") return kSharedAperture >> 32;
  if (kind == "hidden_hostcall_buffer") return Hostcall::kAddress;
  if (kind == "hidden_queue_ptr") return dispatch.queue;
  return kind == "hidden_none" ? std::nullopt : std::optional(kRuntimeServices);
}

// The runtime lays them out by the metadata, and not by the descriptor.
Bytes arguments_of(const Dispatch& dispatch) {
  Bytes bytes;
  bytes.resize((dispatch.kernel.argument_bytes + 15) / 16 * 16, 0xFF);
  auto given = dispatch.launch.arguments.begin();
  for (const Kernel::Parameter& parameter : dispatch.kernel.parameters) {
    if (parameter.kind == "dynamic_shared_pointer") throw Unsupported{"a parameter that points to the LDS"};
    if (parameter.is_hidden()) {
      if (const auto value = hidden_value(parameter.kind, dispatch))
        put(bytes, parameter.offset, parameter.size, *value);
      continue;
    }
    std::size_t offset = parameter.offset;
    for (const char byte : given++->bytes) put(bytes, offset++, 1, byte);
  }
  return bytes;
}

// An hsa_kernel_dispatch_packet_t.
Bytes packet_of(const Dispatch& dispatch) {
  const Launch& launch = dispatch.launch;
  constexpr Bits kDispatchWithBarrier = 0x1502;
  const std::pair<std::size_t, Bits> fields[]{
      {2, kDispatchWithBarrier},
      {2, std::max(launch.grid.dimensions(), launch.block.dimensions())},
      {2, launch.block.x},
      {2, launch.block.y},
      {2, launch.block.z},
      {2, 0},
      {4, launch.grid.x * launch.block.x},
      {4, launch.grid.y * launch.block.y},
      {4, launch.grid.z * launch.block.z},
      {4, dispatch.scratch_bytes},
      {4, dispatch.lds.bytes.size()},
      {8, dispatch.image + dispatch.kernel.descriptor_address},
      {8, dispatch.arguments},
      {8, 0},
      {8, 0}};
  Bytes bytes;
  for (const auto& [size, value] : fields) {
    bytes.resize(bytes.size() + size, 0);
    put(bytes, bytes.size() - size, size, value);
  }
  return bytes;
}

// Of an amd_queue_t, code reads only the apertures.
Bytes queue_bytes() {
  Bytes bytes;
  bytes.resize(0x100, 0xFF);
  put(bytes, 0x40, 4, kSharedAperture >> 32);
  put(bytes, 0x44, 4, kPrivateAperture >> 32);
  return bytes;
}

Instruction::RegisterCounts declared_registers(const Descriptor& descriptor, const Processor& processor,
                                               int lanes) {
  const auto granules = [](Bits word, int first, int count) {
    return static_cast<int>(field(word, first, count)) + 1;
  };
  const int all =
      granules(descriptor.compute_pgm_rsrc1, 0, 6) * (processor.has_accumulators || lanes == 32 ? 8 : 4);
  const int vector =
      std::min({all, kFirstAccumulator,
                processor.has_accumulators ? 4 * granules(descriptor.compute_pgm_rsrc3, 0, 6) : all});
  // From gfx10 on a wave always has them all.
  const int scalar = processor.generation >= 10
                         ? int{kVcc}
                         : std::min(8 * granules(descriptor.compute_pgm_rsrc1, 6, 4), 102);
  return {scalar, vector, processor.has_accumulators ? std::min(all - vector, kFirstAccumulator) : 0};
}

}  // namespace

Executor::Executor(const Program& program, Machine& machine, Options options)
    : program_(program), machine_(machine), options_(options) {
  Bytes image{{program.image.begin(), program.image.end()}};
  image.resize(image.size(), 0);
  image_ = machine.global.add("the code object", 1 << 16, std::move(image));
  machine.global.region_at(image_).constant_bytes = std::min(program.first_writable, program.image.size());
  for (const auto& [place, target, shift, bytes] : program.relocations)
    put(machine.global.region_at(image_).bytes, place, bytes, (image_ + target) >> shift);
  arguments_ = machine.global.add("the kernel's arguments", 64, {});
  packet_ = machine.global.add("the dispatch packet", 64, {});
  queue_ = machine.global.add("the queue", 64, queue_bytes());
}

Place Executor::variable(const Program::Variable& variable) {
  return machine_.global.region_at(image_).bytes.at(variable.address, variable.bytes);
}

Code& Executor::code_for(int lanes) { return code_.try_emplace(lanes, program_, lanes).first->second; }

void Executor::run(const Kernel& kernel, const Launch& launch) {
  const Descriptor& descriptor = kernel.descriptor;
  const int lanes =
      program_.processor.generation >= 10 && field(descriptor.kernel_code_properties, 10, 1) != 0 ? 32 : 64;
  const bool has_scratch = field(descriptor.compute_pgm_rsrc2, 0, 1) != 0;
  const bool has_dynamic_stack = field(descriptor.kernel_code_properties, 11, 1) != 0;
  constexpr std::size_t kMostScratch = 256 << 10;
  if (descriptor.private_segment_fixed_size > kMostScratch)
    throw Fault{fmt::format("the kernel declares {} bytes of scratch for each lane",
                            descriptor.private_segment_fixed_size)};
  lds_.bytes.resize(descriptor.group_segment_fixed_size + launch.shared_bytes, 0xFF);
  const Dispatch dispatch{
      program_,
      kernel,
      launch,
      options_,
      machine_,
      code_for(lanes),
      lds_,
      hostcall_,
      image_,
      arguments_,
      packet_,
      queue_,
      lanes,
      declared_registers(descriptor, program_.processor, lanes),
      has_scratch ? descriptor.private_segment_fixed_size + (has_dynamic_stack ? kDynamicStack : 0) : 0};
  machine_.global.region_at(packet_).bytes = packet_of(dispatch);
  machine_.global.region_at(arguments_).bytes = arguments_of(dispatch);

  const std::size_t count = (launch.block.count() + lanes - 1) / lanes;
  if (waves_.size() < count) waves_.resize(count);
  const std::span waves(waves_.data(), count);
  std::vector<Strand*> strands;
  for (Wave& wave : waves) {
    wave.id = strands.size();
    wave.dispatch = &dispatch;
    strands.push_back(&wave);
  }
  run_with_retrials(machine_, [&] {
    hostcall_.reset();
    for (std::uint64_t earlier = 0; earlier < launch.grid.count(); ++earlier) {
      machine_.block = machine_.in_turn(earlier, launch.grid.count());
      for (Wave& wave : waves) start_wave(wave);
      run_block(machine_, strands);
    }
  });
}

}  // namespace assay::sim::amdgpu
