// Branches, calls, barriers, waits and the hardware's own registers.

#include <utility>

#include "sim/amdgpu/decoder.h"
#include "sim/amdgpu/memory.h"

namespace assay::sim::amdgpu {
namespace {

using Family = Execute (*)(Decoder&);

// They are about timing, power and caches, none of which is simulated.
const Strings kHints = split(
    "s_nop s_sleep s_setprio s_clause s_delay_alu s_inst_prefetch s_set_inst_prefetch_distance s_icache_inv "
    "s_waitcnt_depctr s_waitcnt_vscnt s_waitcnt_expcnt s_wait_alu s_wait_storecnt s_wait_expcnt "
    "s_wait_bvhcnt "
    "s_wait_samplecnt s_prefetch_inst s_prefetch_inst_pc_rel s_prefetch_data s_prefetch_data_pc_rel v_nop",
    ' ');

// The text may have a label, so the distance is taken from the encoding.
Bits target_of_branch(Decoder& decoder) {
  decoder.take_word();
  const Line& line = decoder.instruction().line;
  return line.address + line.bytes + (4 * sign_extend(line.first_word, 16));
}

Execute decode_branch(Decoder& decoder) {
  const std::string test = decoder.mnemonic().substr(decoder.mnemonic().rfind('_') + 1);
  const Operand tested = test == "branch" ? Operand{}
                         : test.starts_with("scc")
                             ? Decoder::special(kScc, 1)
                             : decoder.reads(decoder.mask_in(test.starts_with("vcc") ? kVcc : kExec));
  const bool if_any = test.ends_with("nz") || test == "scc1";
  // A target that is no instruction is a fault only if the branch is taken, so it is looked up then.
  return [=, target = target_of_branch(decoder), index = std::optional<std::size_t>()](Wave& wave) mutable {
    Value value = wave.read(tested);
    if ((value.bits & ~value.poison) != 0) value.poison = 0;
    if ((wave.machine().decide(value, "the condition") != 0) != if_any) return;
    if (!index) index = wave.dispatch->code.index_at(target);
    wave.next = *index;
  };
}

Execute decode_jump(Decoder& decoder) {
  const std::string& mnemonic = decoder.mnemonic();
  const Operand link = mnemonic == "s_setpc_b64" ? Operand{} : decoder.writes(decoder.take(kU64));
  if (mnemonic == "s_getpc_b64") return [=](Wave& wave) { wave.write(link, {wave.program_counter()}); };
  const bool is_relative = mnemonic == "s_call_b64";
  const Bits near = is_relative ? target_of_branch(decoder) : 0;
  const Operand far = is_relative ? Operand{} : decoder.reads(decoder.take(kU64));
  return [=](Wave& wave) {
    const Bits target = is_relative ? wave.dispatch->image + near : wave.decide(far, "the target");
    wave.write(link, {wave.program_counter()});
    wave.jump(target);
  };
}

Execute decode_wait(Decoder& decoder) {
  using Board = Scoreboard;
  std::array<int, Board::kQueues> left{INT32_MAX, INT32_MAX, INT32_MAX};
  const auto limit = [&](const std::string& counter, Bits count) {
    if (counter == "vmcnt" || counter == "loadcnt") left[Board::kVectorMemory] = static_cast<int>(count);
    if (counter == "lgkmcnt" || counter == "dscnt") left[Board::kLds] = static_cast<int>(count);
    if (counter == "lgkmcnt" || counter == "kmcnt") left[Board::kScalarMemory] = static_cast<int>(count);
  };
  const Strings words = split(decoder.mnemonic(), '_');
  if (words.back() == "idle") {
    left = {};
  } else if (words.size() == 2) {
    while (decoder.operands_left() > 0) {
      const Strings parts = split(replace_all(decoder.take_word(), ")", ""), '(');
      if (parts.size() != 2) decoder.refuse("the operand " + parts.front());
      limit(parts[0], parse_integer(parts[1]).value_or(0));
    }
  } else {
    decoder.skip("null");
    const auto counts = static_cast<Bits>(decoder.take_integer());
    limit(words.back(), field(counts, 0, 6));
    if (words.size() == 4) limit(words[2], field(counts, 8, 6));
  }
  return [left](Wave& wave) {
    for (std::size_t queue = 0; queue < left.size(); ++queue)
      wave.scoreboard.wait(static_cast<Board::Queue>(queue), left[queue]);
  };
}

// Of a split barrier, the wait is where the waves meet.
Execute decode_barrier(Decoder& decoder) {
  const bool is_split = decoder.mnemonic() != "s_barrier";
  if (is_split && (decoder.take_integer() & 0xFFFF) != 0xFFFF) decoder.refuse("a named barrier");
  if (decoder.mnemonic() == "s_barrier_signal") return [](Wave& wave) { wave.has_signalled = true; };
  return [is_split](Wave& wave) {
    const bool is_alone = std::cmp_less_equal(wave.dispatch->launch.block.count(), wave.lanes());
    if (is_split && !std::exchange(wave.has_signalled, false) && !is_alone)
      throw Fault{"the barrier cannot complete: this wave waits for it, but has not signalled it"};
    wave.state = Strand::State::kAtBarrier;
  };
}

struct HardwareField {
  enum Register : std::uint8_t {
    kMode = 1,
    kMemoryBases = 15,
    kFlatScratchLow = 20,
    kFlatScratchHigh = 21,
    kCycles = 29
  };

  Bits number;
  int first, count;

  // From the encoding, which is the same in every generation.
  static HardwareField take(Decoder& decoder, std::initializer_list<Register> known) {
    const std::string text = decoder.take_word();
    const Bits word = decoder.instruction().line.first_word;
    const HardwareField taken{field(word, 0, 6), static_cast<int>(field(word, 6, 5)),
                              static_cast<int>(field(word, 11, 5)) + 1};
    const int generation = decoder.processor().generation;
    const bool exists =
        taken.number == kMode || (taken.number == kMemoryBases ? generation < 12 : generation >= 10);
    if (!exists || !contains(known, taken.number)) decoder.refuse("the operand " + text);
    return taken;
  }

  Bits inserted(Bits old, Bits value) const {
    return (old & ~(low_bits(count) << first)) | (value & low_bits(count)) << first;
  }
};

Execute decode_get_register(Decoder& decoder) {
  const Operand to = decoder.writes(decoder.take(kU32));
  const auto part = HardwareField::take(
      decoder, {HardwareField::kMode, HardwareField::kMemoryBases, HardwareField::kCycles});
  return [=](Wave& wave) {
    constexpr Bits kBases = kPrivateAperture >> 48 | kSharedAperture >> 48 << 16;
    const Bits whole = part.number == HardwareField::kMode     ? wave.mode.bits
                       : part.number == HardwareField::kCycles ? ++wave.machine().cycles
                                                               : kBases;
    wave.write(to, {field(whole, part.first, part.count)});
  };
}

Execute decode_set_register(Decoder& decoder) {
  const auto part = HardwareField::take(
      decoder, {HardwareField::kMode, HardwareField::kFlatScratchLow, HardwareField::kFlatScratchHigh});
  const Operand from = decoder.reads(decoder.take(kU32));
  return [=](Wave& wave) {
    const int half = kFlatScratch + int{part.number == HardwareField::kFlatScratchHigh};
    const Value value = wave.read(from);
    const Value old = wave.scalar(half);
    if (part.number != HardwareField::kMode)
      return wave.set_scalar(half,
                             {part.inserted(old.bits, value.bits), part.inserted(old.poison, value.poison)});
    wave.mode.bits = part.inserted(
        wave.mode.bits, wave.machine().decide(
                            extend(value, {Type::kBits, static_cast<std::uint8_t>(part.count)}), "the mode"));
    if (wave.mode.saturates_halves()) throw Unsupported{"the mode FP16_OVFL"};
  };
}

Execute decode_set_mode(Decoder& decoder) {
  const HardwareField part{HardwareField::kMode, decoder.mnemonic() == "s_round_mode" ? 0 : 4, 4};
  return [part, value = decoder.take_integer()](Wave& wave) {
    wave.mode.bits = part.inserted(wave.mode.bits, value);
  };
}

// M0 then has the index in its low byte, and from bit 12 the operands that it is added to.
Execute decode_indexing(Decoder& decoder) {
  if (decoder.mnemonic().ends_with("off")) return [](Wave& wave) { wave.indexes_registers = false; };
  const Operand index = decoder.reads(decoder.take({Type::kUnsigned, 8}));
  decoder.take_word();
  return [index, operands = field(decoder.instruction().line.first_word, 8, 4)](Wave& wave) {
    wave.set_scalar(kM0, {wave.decide(index, "the register's number") | operands << 12});
    wave.indexes_registers = true;
  };
}

Execute decode_clock(Decoder& decoder) {
  const Operand to = decoder.take(kU64);
  if (decoder.mnemonic().starts_with("s_sendmsg") && !decoder.skip("sendmsg(MSG_RTN_GET_REALTIME)"))
    return {};
  return [to](Wave& wave) {
    wave.write(to, {++wave.machine().cycles});
    wave.scoreboard.load_scalars(Scoreboard::Span::of(to), wave.site());
  };
}

Execute decode_end(Decoder& /*decoder*/) {
  return [](Wave& wave) { wave.state = Strand::State::kExited; };
}

Execute decode_trap(Decoder& decoder) {
  decoder.take_all();
  return [](Wave& wave) {
    const std::string& complaint = wave.dispatch->hostcall.complaint();
    throw Fault{complaint.empty() ? "the kernel trapped" : complaint};
  };
}

Execute decode_message(Decoder& decoder) {
  return decoder.skip("sendmsg(MSG_DEALLOC_VGPRS)") ? [](Wave&) {} : Execute{};
}

const std::pair<const char*, Family> kControls[]{
    {"s_branch s_cbranch_scc0 s_cbranch_scc1 s_cbranch_vccz s_cbranch_vccnz s_cbranch_execz s_cbranch_execnz",
     decode_branch},
    {"s_getpc_b64 s_setpc_b64 s_swappc_b64 s_call_b64", decode_jump},
    {"s_waitcnt s_waitcnt_vmcnt s_waitcnt_lgkmcnt s_wait_idle s_wait_loadcnt s_wait_dscnt s_wait_kmcnt "
     "s_wait_loadcnt_dscnt s_wait_storecnt_dscnt",
     decode_wait},
    {"s_barrier s_barrier_signal s_barrier_wait", decode_barrier},
    {"s_getreg_b32", decode_get_register},
    {"s_setreg_b32 s_setreg_imm32_b32", decode_set_register},
    {"s_round_mode s_denorm_mode", decode_set_mode},
    {"s_set_gpr_idx_on s_set_gpr_idx_off", decode_indexing},
    {"s_memtime s_memrealtime s_sendmsg_rtn_b64", decode_clock},
    {"s_endpgm", decode_end},
    {"s_trap s_code_end s_illegal v_illegal", decode_trap},
    {"s_sendmsg", decode_message},
};

}  // namespace

Execute decode_control(Decoder& decoder) {
  static const auto families = [] {
    std::map<std::string, Family> by_name;
    for (const auto& [names, family] : kControls) {
      for (const std::string& name : split(names, ' ')) by_name[name] = family;
    }
    return by_name;
  }();
  if (const auto found = families.find(decoder.mnemonic()); found != families.end())
    return found->second(decoder);
  if (!contains(kHints, decoder.mnemonic())) return {};
  decoder.take_all();
  return [](Wave&) {};
}

}  // namespace assay::sim::amdgpu
