"""Single instructions against answers worked out from AMD's ISA guides.

A row's code leaves its answer in v[0:1], which begin as 0. The answer is a number or a function of the lane.
"v2=5" is short for a move, and "wait" waits for every load. These are there to be read:

    v10       100 more than the lane's number
    v20       the lane's number
    v21       16 times that: where the lane's own bytes are, in the LDS and in memory
    v[22:23]  their address in memory
    s[22:23]  the address of that memory
    s[24:27]  a buffer over all of it
"""

import re

import pytest
from amdgpu import buffers, compile_ir, generation_of, lanes_of

GFX900, GFX90A, GFX942, GFX950 = ("gfx900",), ("gfx90a",), ("gfx942",), ("gfx950",)
GFX10, GFX11, GFX12 = [(name, f"{name}:64") for name in ("gfx1030", "gfx1100", "gfx1201")]
CDNA = GFX90A + GFX942 + GFX950
GFX9 = GFX900 + CDNA
RDNA = GFX10 + GFX11 + GFX12
ALL = GFX9 + RDNA
WAVE64 = tuple(target for target in ALL if lanes_of(target) == 64)

ONES, KEPT = 0xFFFFFFFF, None
ONE, TWO, NAN, SIGNALLING = 0x3F800000, 0x40000000, 0x7FC00000, 0x7F800001

# The code, what it leaves in s[0:1], and what it leaves in SCC.
SCALAR = [
    (ALL, "s_add_u32 s0, -1, 2", 1, 1),
    (ALL, "s_add_i32 s0, -1, 2", 1, 0),
    (ALL, "s_add_i32 s0, 0x7FFFFFFF, 1", 0x80000000, 1),
    (ALL, "s_sub_u32 s0, 1, 2", ONES, 1),
    (ALL, "s_sub_i32 s0, 1, 2", ONES, 0),
    (ALL, "s_sub_i32 s0, 0x80000000, 1", 0x7FFFFFFF, 1),
    (ALL, "s_cmp_eq_u32 0, 0; s_addc_u32 s0, -1, 0", 0, 1),
    (ALL, "s_cmp_eq_u32 0, 0; s_subb_u32 s0, 5, 5", ONES, 1),
    (ALL, "s0=0x7FFFFFFF; s_addk_i32 s0, 1", 0x80000000, 1),
    (ALL, "s0=3; s_mulk_i32 s0, 0xFFFE", 2**32 - 6, KEPT),
    (ALL, "s_movk_i32 s0, 0x8000", 0xFFFF8000, KEPT),
    (ALL, "s_mul_hi_i32 s0, -2, 3", ONES, KEPT),
    (ALL, "s_mul_hi_u32 s0, -2, 3", 2, KEPT),
    (ALL, "s_lshl2_add_u32 s0, 0x40000001, 1", 5, 1),
    (ALL, "s_min_i32 s0, -1, 1", ONES, 1),
    (ALL, "s_min_u32 s0, -1, 1", 1, 0),
    (ALL, "s_max_u32 s0, -1, 1", ONES, 1),
    (ALL, "s_abs_i32 s0, 0x80000000", 0x80000000, 1),
    (ALL, "s_absdiff_i32 s0, 0x80000000, 1", 0x7FFFFFFF, 1),
    (ALL, "s_andn2_b32 s0, 12, 10", 4, 1),
    (ALL, "s_orn2_b64 s[0:1], 1, -4", 3, 1),
    (ALL, "s_xnor_b32 s0, -1, 0", 0, 0),
    (ALL, "s_lshl_b32 s0, 2, 63", 0, 0),
    (ALL, "s_lshl_b64 s[0:1], 1, 0x61", 2**33, 1),
    (ALL, "s_ashr_i32 s0, -16, 34", 2**32 - 4, 1),
    (ALL, "s2=0xA50; s_bfe_i32 s0, s2, 0x80004", 0xFFFFFFA5, 1),
    (ALL, "s_bfe_u32 s0, -1, 4", 0, 0),
    (ALL, "s2=0x80000000; s3=0; s_bfe_i64 s[0:1], s[2:3], 0x200000", 0xFFFFFFFF80000000, 1),
    (ALL, "s_bfm_b64 s[0:1], 4, 30", 15 << 30, KEPT),
    (ALL, "s_brev_b64 s[0:1], 2", 2**62, KEPT),
    (ALL, "s_bcnt0_i32_b64 s0, 7", 61, 1),
    (ALL, "s_ff1_i32_b64 s0, 0", ONES, KEPT),
    (ALL, "s_flbit_i32_b64 s0, 1", 63, KEPT),
    (ALL, "s_flbit_i32 s0, -3", 30, KEPT),
    (ALL, "s_sext_i32_i8 s0, 0x180", 0xFFFFFF80, KEPT),
    (ALL, "s0=1; s_bitset1_b64 s[0:1], 33", 2**33 + 1, KEPT),
    (ALL, "s_bitcmp0_b32 2, 33", 0, 0),
    (ALL, "s_wqm_b32 s0, 0x2080", 0xF0F0, 1),
    (ALL, "s_quadmask_b64 s[0:1], 0x2080", 0b1010, 1),
    (ALL, "s_bitreplicate_b64_b32 s[0:1], 0x80000005", 0xC000000000000033, KEPT),
    (ALL, "s2=0x11112222; s_pack_lh_b32_b16 s0, s2, 0x33334444", 0x33332222, KEPT),
    (ALL, "s_cmp_lt_i32 -1, 0; s_cselect_b64 s[0:1], -2, 3", 2**64 - 2, 1),
    (ALL, "s0=4; s_cmp_lt_u32 -1, 0; s_cmov_b32 s0, 9", 4, 0),
    (ALL, "s_mov_b64 s[0:1], 0x80000000", 0x80000000, KEPT),
    (ALL, "s_mov_b64 s[0:1], 1.0", 0x3FF0000000000000, KEPT),
    (ALL, "s_mov_b32 s0, 0.15915494", 0x3E22F983, KEPT),
    (ALL, "s4=44; s_mov_b32 m0, 2; s_movrels_b32 s0, s2", 44, KEPT),
    (ALL, "s_mov_b32 m0, 1; s_movreld_b32 s0, 5", 5 << 32, KEPT),
    (GFX9 + GFX10 + GFX11, "s2=0xFFFF; s_cmpk_eq_u32 s2, 0xFFFF", 0, 1),
    (GFX9 + GFX10 + GFX11, "s2=0xFFFF; s_cmpk_eq_i32 s2, 0xFFFF", 0, 0),
    (WAVE64, "s_mov_b64 exec, 6; s_andn2_saveexec_b64 s[0:1], 3; s_mov_b32 s1, exec_lo", 1 << 32 | 6, 1),
    (WAVE64, "s_mov_b64 exec, 6; s_andn1_wrexec_b64 s[0:1], 3", 4, 1),
    (GFX12, "s_add_nc_u64 s[0:1], -1, -1", 2**64 - 2, KEPT),
    (GFX12, "s_mul_u64 s[0:1], -1, 3", 2**64 - 3, KEPT),
    (GFX12, "s0=1.0; s_fmac_f32 s0, 2.0, 4.0", 0x41100000, KEPT),
    (GFX12, "s_fmamk_f32 s0, 2.0, 0x40400000, 1.0", 0x40E00000, KEPT),
    (GFX12, "s0=-1; s_add_f16 s0, 1.0, 2.0", 0x4200, KEPT),
    (GFX12, "s_cvt_hi_f32_f16 s0, 0x40003C00", TWO, KEPT),
    (GFX12, f"s_cmp_nlt_f32 {NAN}, 1.0", 0, 1),
    (GFX12, "v_s_sqrt_f32 s0, 4.0", TWO, KEPT),
]

INTEGER = [
    (ALL, "v2=1; v_sub_co_u32 v0, VCC, 0, v2; v_cndmask_b32 v1, 0, v2, VCC", 1 << 32 | ONES),
    (ALL, "v2=1; v_subrev_co_u32 v0, VCC, v2, v10", lambda lane: lane + 99),
    (GFX9, "v_cmp_eq_u32 vcc, 3, v20; v_subbrev_co_u32 v0, vcc, 1, v10, vcc", lambda n: n + 99 - (n == 3)),
    (RDNA, "v_cmp_eq_u32 VCC, 3, v20; v_add_co_ci_u32 v0, VCC, 1, v10, VCC", lambda n: n + 101 + (n == 3)),
    (ALL, "v_add_co_u32 v0, VCC, -1, 5 clamp", ONES),
    (GFX9, "v2=0x80000000; v_sub_i32 v0, v2, 1 clamp", 0x80000000),
    (RDNA, "v_sub_nc_u32 v0, 1, 2 clamp", 0),
    (ALL, "v2=0x1FFFFFF; v_mul_i32_i24 v0, 3, v2", 2**32 - 3),
    (ALL, "v2=-1; v_mul_hi_u32_u24 v0, v2, v2", 0xFFFF),
    (ALL, "v_mad_u64_u32 v[0:1], VCC, -1, 2, -1", 2**33 - 3),
    (ALL, "v_mad_u64_u32 v[2:3], VCC, 1, 1, -1; v_cndmask_b32 v0, 0, 1, VCC", 1),
    (ALL, "v_mad_i64_i32 v[0:1], VCC, -1, 2, 1", 2**64 - 1),
    (ALL, "v_med3_i32 v0, 9, -4, 2", 2),
    (ALL, "v_med3_u32 v0, 9, -4, 2", 9),
    (GFX11 + GFX12, "v_maxmin_i32 v0, 1, 9, 4", 4),
    (ALL, "v_bfe_i32 v0, 24, 3, 34", ONES),
    (ALL, "v_bfi_b32 v0, 12, 10, 5", 9),
    (ALL, "v_alignbit_b32 v0, 1, 16, 36", 0x10000001),
    (ALL, "v_alignbyte_b32 v0, 1, 0, 1", 0x01000000),
    (ALL, "v2=0x11223344; v3=0x8899; v4=0x0D0C0805; v_perm_b32 v0, v2, v3, v4", 0xFF00FF33),
    (ALL, "v_ashrrev_i64 v[0:1], 1, -4", 2**64 - 2),
    (ALL, "v_ffbh_i32 v0, -1; v_ffbl_b32 v1, 8", 3 << 32 | ONES),
    (ALL, "v_xad_u32 v0, 6, 3, 1; v_add_lshl_u32 v1, 1, 2, 33", 6 << 32 | 6),
    (ALL, "v2=0x0A01; v3=0x0205; v_sad_u8 v0, v2, v3, 1; v_sad_hi_u8 v1, v2, v3, 1", 0xC0001 << 32 | 13),
    (ALL, "v2=0x0A01; v_msad_u8 v0, v2, 5, 1", 5),
    (ALL, "v2=0xFF01; v_lerp_u8 v0, v2, 2, 1", 0x7F02),
    (ALL, "v2=0x10000; v_cvt_pk_i16_i32 v0, v2, -2", 0xFFFE7FFF),
    (CDNA + GFX10, "v2=0x02FF; v3=0x0304; v_dot4_i32_i8 v0, v2, v3, 10", 12),
    (GFX11 + GFX12, "v2=0x02FF; v_dot4_i32_iu8 v0, v2, v2, 0 neg_lo:[1,0,0]", 2**32 - 251),
    (GFX942 + GFX950, "v_lshl_add_u64 v[0:1], -1, 4, 1", 2**64 - 15),
    (GFX950, "v_bitop3_b32 v0, 12, 10, 1 bitop3:0x1A", 5),
    (ALL, "v2=3; v_swap_b32 v0, v2; v_mov_b32 v1, v2", 3),
    (GFX9, "v_cmpx_gt_u32 vcc, 2, v20; v0=1", lambda lane: int(lane < 2)),
    (RDNA, "vcc_lo=5; v_cmpx_gt_u32 2, v20; v_mov_b32 v0, vcc_lo", lambda lane: 5 * (lane < 2)),
    (ALL, "exec_lo=6; v_cmp_eq_u32 VCC, v20, v20; exec_lo=-1; v_mov_b32 v0, vcc_lo", 6),
    (ALL, "v2=0; v3=0; v_cmp_lt_i64 VCC, 0xFFFFFF00, v[2:3]; v_cndmask_b32 v0, 0, 1, VCC", 1),
]

FLOAT = [
    (ALL, "v2=-2.0; v_add_f32 v0, -|v2|, 1.0", 0xBF800000),
    (ALL, "v_mul_f32 v0, neg(2.0), 1.0", 0xC0000000),
    (ALL, "v_add_f32 v0, 1.0, 1.0 clamp; v_sub_f32 v1, 1.0, 2.0 clamp", ONE),
    (ALL, f"v2={NAN}; v_add_f32 v0, v2, 1.0 clamp", 0),
    (
        GFX9 + GFX10 + GFX11,
        "mode=0x0C0; v_add_f32 v0, 1.0, 1.0 mul:4; v_mul_f32 v1, 4.0, 1.0 div:2",
        TWO << 32 | 0x41000000,
    ),
    (GFX9 + GFX10 + GFX11, "mode=0x2C0; v_add_f32 v0, 1.0, 1.0 mul:4", TWO),
    (ALL, "v2=1.0; v_cmp_eq_u32 VCC, 0, 0; v_cndmask_b32 v0, 0, -v2, VCC", 0xBF800000),
    (ALL, "mode=0x3F1; v_add_f32 v0, 1.0, 1", ONE + 1),
    (ALL, "mode=0x3F2; v_sub_f32 v0, 1.0, 1.0", 0x80000000),
    (ALL, "mode=0x3F3; v_sub_f32 v0, 1.0, 1", ONE - 1),
    (ALL, "mode=0x3F4; v_add_f64 v[0:1], 1.0, 1", 0x3FF0000000000001),
    (ALL, "mode=0x3F3; v_cvt_f32_u32 v0, -1", 0x4F7FFFFF),
    (ALL, "mode=0x3C0; v_mul_f32 v0, 4.0, 1; v_add_f16 v1, 1, 1", 2 << 32),
    (ALL, "mode=0x3D0; v2=0x00400000; v_mul_f32 v0, 2.0, v2; v_mul_f32 v1, 1.0, v2", 0x00800000),
    (RDNA, "s_round_mode 1; s_denorm_mode 15; v_add_f32 v0, 1.0, 1", ONE + 1),
    (ALL, "v2=0x3F800001; v3=0xBF800002; v_fma_f32 v0, v2, v2, v3", 0x28800000),
    (GFX900 + GFX90A, "v2=0x3F800001; v3=0xBF800002; v_mad_f32 v0, v2, v2, v3", 0),
    (GFX900 + GFX90A, "v2=1.0; v_madmk_f32 v0, 2.0, 0x40400000, v2", 0x40E00000),
    (GFX942 + RDNA, "v2=1.0; v_fmaak_f32 v0, 2.0, v2, 0x40400000", 0x40A00000),
    # As operand codes, 0xF4 is 2.0 and 0xC1 is -1. As literals they are tiny, and vanish beside 1.
    (GFX942 + RDNA, "v2=1.0; v_fmamk_f32 v0, 0.5, 0xF4, v2", ONE),
    (GFX942 + RDNA, "v2=1.0; v_fmaak_f32 v0, 1.0, v2, 0xC1", ONE),
    (GFX900 + GFX90A, "v2=1.0; v_madmk_f32 v0, 0.5, 0xF4, v2", ONE),
    (GFX900 + GFX90A, "v2=1.0; v_madak_f32 v0, 1.0, v2, 0xC1", ONE),
    (GFX10, "v2=0x3C00; v_fmaak_f16 v0, 0, v2, 0x81", 0x81),
    (GFX12, "s_fmaak_f32 s0, 1.0, 1.0, 0xF4; v_mov_b32 v0, s0", ONE),
    (
        ("gfx1100", "gfx1201"),
        "v2=1.0; v_dual_fmamk_f32 v0, 0.5, 0xF4, v2 :: v_dual_mov_b32 v1, 0xF4",
        0xF4_00000000 + ONE,
    ),
    (
        ("gfx1100", "gfx1201"),
        "v2=1.0; v_dual_mov_b32 v1, 0xF4 :: v_dual_fmaak_f32 v0, 1.0, v2, 0xF4",
        0xF4_00000000 + ONE,
    ),
    (ALL, "v2=0x7F800000; v0=1; v_mul_legacy_f32 v0, 0, v2", 0),
    (GFX9 + GFX10 + GFX11, f"v2={SIGNALLING}; v_max_f32 v0, 1.0, v2", NAN + 1),
    (GFX9 + GFX10 + GFX11, f"mode=0x1F0; v2={SIGNALLING}; v_max_f32 v0, 1.0, v2", ONE),
    (GFX12, f"v2={SIGNALLING}; v_max_num_f32 v0, 1.0, v2; v_maximum_f32 v1, 1.0, v2", (NAN + 1) << 32 | ONE),
    (ALL, "v2=0x80000000; v_min_f32 v0, 0, v2", 0x80000000),
    (ALL, f"v2={NAN}; v_med3_f32 v0, v2, 2.0, 1.0; v_med3_f32 v1, 4.0, 1.0, 2.0", TWO << 32 | ONE),
    (ALL, "v2=0x80000001; v_fract_f32 v0, v2", ONE - 1),
    (ALL, "v_rndne_f32 v0, 0x40200000; v_ceil_f32 v1, -0.5", 0x80000000 << 32 | TWO),
    (ALL, "v_frexp_mant_f32 v0, 1; v_frexp_exp_i32_f32 v1, 1", (2**32 - 148) << 32 | 0x3F000000),
    (ALL, "v_ldexp_f64 v[0:1], 1.0, -1", 0x3FE0000000000000),
    (ALL, "v_trunc_f64 v[0:1], 0x40040000", 0x4000000000000000),
    (ALL, "v_mul_f64 v[0:1], 0.15915494309189532, 1.0", 0x3FC45F306DC9C882),
    (ALL, f"v_cvt_i32_f32 v0, 0xFF800000; v_cvt_u32_f32 v1, {NAN}", 0x80000000),
    (ALL, "v_cvt_flr_i32_f32 v0, -0.5; v_cvt_rpi_i32_f32 v1, 0.5", 1 << 32 | ONES),
    (ALL, "v_cvt_f32_ubyte2 v0, 0x01020304", TWO),
    (ALL, "v_cvt_off_f32_i4 v0, 8", 0xBF000000),
    (ALL, "v2=0x7F000000; v3=0x3F803FFF; v_cvt_pkrtz_f16_f32 v0, v2, v3", 0x3C017BFF),
    (GFX11 + GFX12, "v_cvt_pk_i16_f32 v0, 0xC0300000, 4.0; v_cvt_pk_u16_f32 v1, 2.0, 0.5", 2 << 32 | 0x4FFFE),
    (ALL, "v_trig_preop_f64 v[0:1], 1.0, 0", 0x3FE45F306DC9C882),
    (ALL, "v_trig_preop_f64 v[0:1], 1.0, 1", 0x3C94A7F09D5F47D4),
    (GFX950, "v2=0x3F818000; v_cvt_pk_bf16_f32 v0, v2, -2.0", 0xC0003F82),
    (ALL, "v_cvt_f32_f16 v0, 0xFE01", 0xFFC02000),
    (ALL, "v_cvt_f16_f32 v0, 0xFF802000", 0xFE01),
    (ALL, "v_cmp_class_f32 VCC, -1.0, 8; v_cndmask_b32 v0, 0, 1, VCC", 1),
    (ALL, "v_sin_f32 v0, 0x3E800000; v_cos_f32 v1, 0.5", 0xBF800000 << 32 | ONE),
    (ALL, "v_exp_f32 v0, -1.0; v_log_f32 v1, 4.0", TWO << 32 | 0x3F000000),
    (ALL, "v_rcp_f32 v0, 1; v_rsq_f32 v1, 4.0", 0x3F000000 << 32 | 0x7F800000),
    (CDNA + RDNA, "v2=0x40003C00; v3=0x44004200; v_dot2_f32_f16 v0, v2, v3, 1.0", 0x41400000),
]

HALVES = "v0=0xAAAABBBB; v2=0x40003C00; v3=0x44004200; "  # From the low half of v2 on: 1, 2, 3 and 4.
PARTS = [
    (GFX9, HALVES + "v_add_f16 v0, v2, v3", 0x4400),
    (RDNA, HALVES + "v_add_f16 v0, v2, v3", 0xAAAA4400),
    (GFX9, HALVES + "v_cvt_f16_f32 v0, 1.0", 0x3C00),
    (RDNA, HALVES + "v_cvt_f16_f32 v0, 1.0", 0xAAAA3C00),
    (GFX9, HALVES + "v_sub_u16 v0, 0, v2", 0xC400),
    (GFX9, HALVES + "v_mad_legacy_u16 v0, 2, 3, 4", 10),
    (ALL, HALVES + "v_mad_u16 v0, 2, 3, 4", 0xAAAA000A),
    (ALL, HALVES + "v_mad_i16 v0, v2, v2, 0 clamp", 0xAAAA7FFF),
    (ALL, HALVES + "v_fma_f16 v0, v2, v3, v2 op_sel:[1,0,0,1]", 0x4700BBBB),
    (ALL, HALVES + "v_mad_u32_u16 v0, v2, 2, v3 op_sel:[1,0,0,0]", 0x4400C200),
    (ALL, HALVES + "v_pack_b32_f16 v0, v2, -v3 op_sel:[1,0,0]", 0xC2004000),
    (ALL, HALVES + "v_mul_f16 v1, 0x4200, v2", 0x4200 << 32 | 0xAAAABBBB),
    (ALL, HALVES + "v_pk_add_f16 v0, v2, v3", 0x46004400),
    (ALL, HALVES + "v_pk_add_f16 v0, v2, v3 op_sel:[1,0] op_sel_hi:[0,1] neg_hi:[0,1]", 0xC2004500),
    (ALL, HALVES + "v_pk_mul_f16 v0, v2, 2.0 op_sel_hi:[1,0]", 0x44004000),
    (ALL, HALVES + "v_pk_add_f16 v0, v2, 2.0", 0x40004200),
    (ALL, HALVES + "v_pk_fma_f16 v2, v2, v2, v3 op_sel_hi:[0,0,1]; v_mov_b32 v0, v2", 0x45004400),
    (ALL, HALVES + "v_pk_add_u16 v0, v2, -1", 0x3FFF3BFF),
    (ALL, HALVES + "v_pk_add_i16 v0, v2, v3 clamp", 0x7FFF7E00),
    (ALL, HALVES + "v_pk_ashrrev_i16 v0, 4, v0 op_sel_hi:[0,1]", 0xFAAAFBBB),
    (RDNA, HALVES + "v_pk_add_u16 v0, 0x00010002, v2", 0x40013C02),
    (GFX10 + GFX11, HALVES + "v_mov_b32 v0, v2; v_pk_fmac_f16 v0, v2, v3", 0x49004400),
    (
        CDNA,
        "v2=1.0; v3=2.0; v_pk_add_f32 v[0:1], v[2:3], v[2:3] op_sel:[1,1] op_sel_hi:[0,0]",
        TWO << 32 | 0x40800000,
    ),
    (
        CDNA,
        "v2=1.0; v3=2.0; v_pk_mul_f32 v[0:1], v[2:3], 2.0 op_sel_hi:[1,0] neg_lo:[1,0]",
        0x40800000C0000000,
    ),
    (CDNA, "v2=2; v3=3; v4=4; v5=5; v_pk_mov_b32 v[0:1], v[2:3], v[4:5] op_sel:[1,0]", 4 << 32 | 3),
    (GFX900, HALVES + "v_mad_mix_f32 v0, v2, v3, 1.0 op_sel:[1,0,0] op_sel_hi:[1,1,0]", 0x40E00000),
    (CDNA + RDNA, HALVES + "v_fma_mix_f32 v0, -v2, v3, 1.0 op_sel:[1,0,0] op_sel_hi:[1,1,0]", 0xC0A00000),
    (CDNA + RDNA, HALVES + "v_fma_mixlo_f16 v0, v2, 2.0, 1.0 op_sel_hi:[1,0,0]", 0xAAAA4200),
    (CDNA + RDNA, HALVES + "v_fma_mixhi_f16 v0, v2, 2.0, 1.0 op_sel_hi:[1,1,0]", 0x4200BBBB),
]
SDWA = [
    ("v_mov_b32_sdwa v0, v2 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_3", 0xAAAA40BB),
    ("v_mov_b32_sdwa v0, v0 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_3", 0xFFFFAA00),
    ("v_mov_b32_sdwa v0, v2 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:WORD_0", 0x3C000000),
    ("v_or_b32_sdwa v0, sext(v0), v1 src0_sel:BYTE_2 src1_sel:DWORD", 0xFFFFFFAA),
    ("v_lshlrev_b32_sdwa v0, 4, v2 src0_sel:DWORD src1_sel:BYTE_1", 0x3C0),
    (
        "v_sub_f16_sdwa v0, -v2, |v3| dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:WORD_1",
        0xC600,
    ),
    ("v_cvt_f32_i32_sdwa v0, sext(v0) src0_sel:BYTE_0", 0xC28A0000),
    ("v_cmp_eq_u32_sdwa VCC, v2, v3 src0_sel:BYTE_0 src1_sel:BYTE_2; v_cndmask_b32 v0, 0, 1, VCC", 1),
]
TRUE_HALVES = [
    ("v_add_f16 v0.h, v2.h, v3.l", 0x4500BBBB),
    ("v_add_f16_e64 v0.l, -v2.l, v3.h", 0xAAAA4200),
    ("v_mov_b16 v0.l, v3.h", 0xAAAA4400),
    ("v_mov_b16 v0.h, 0x1234", 0x1234BBBB),
    ("v_and_b16 v0.h, v0.l, v2.l", 0x3800BBBB),
    ("v_fmac_f16 v2.h, v2.l, v3.l; v_mov_b32 v0, v2", 0x45003C00),
    ("v_fmaak_f16 v0.h, v2.h, v3.h, 0x3C00", 0x4880BBBB),
    ("v_cvt_f32_f16 v0, v2.h", TWO),
    ("v_swap_b16 v0.l, v0.h", 0xBBBBAAAA),
    ("v_cmp_lt_f16_e64 VCC, v2.l, v2.h; v_cndmask_b16 v0.h, v2.l, v3.h, VCC", 0x4400BBBB),
    ("v_mov_b32 v130, v3; v_add_f16_e64 v0.l, v130.h, v2.l", 0xAAAA4500),
    ("v2=16; v3=0x40000; v_alignbit_b32 v0, 0, v2, v3.h", 1),
]


def from_lane(source_of, otherwise=7):
    """What v10 holds in another lane, if that is not None."""
    return lambda lane: otherwise if source_of(lane) is None else 100 + source_of(lane)


MOVE = "v0=7; v_mov_b32_dpp v0, v10 "
ACROSS_LANES = [
    (ALL, MOVE + "quad_perm:[3,0,0,1]", from_lane(lambda n: n // 4 * 4 + [3, 0, 0, 1][n % 4])),
    (ALL, MOVE + "row_shl:3", from_lane(lambda n: n + 3 if n % 16 < 13 else None)),
    (ALL, MOVE + "row_shr:2 bound_ctrl:1", from_lane(lambda n: n - 2 if n % 16 > 1 else None, 0)),
    (ALL, MOVE + "row_ror:1", from_lane(lambda n: n - 1 if n % 16 else n + 15)),
    (ALL, MOVE + "row_mirror", from_lane(lambda n: n // 16 * 16 + 15 - n % 16)),
    (ALL, MOVE + "row_half_mirror", from_lane(lambda n: n // 8 * 8 + 7 - n % 8)),
    (
        ALL,
        MOVE + "quad_perm:[0,1,2,3] row_mask:2 bank_mask:4",
        from_lane(lambda n: n if 24 <= n < 28 else None),
    ),
    (GFX9, MOVE + "wave_shl:1", from_lane(lambda n: n + 1 if n < 63 else None)),
    (GFX9, MOVE + "wave_shr:1", from_lane(lambda n: n - 1 if n else None)),
    (GFX9, MOVE + "wave_rol:1", from_lane(lambda n: (n + 1) % 64)),
    (GFX9, MOVE + "wave_ror:1", from_lane(lambda n: (n - 1) % 64)),
    (GFX9, MOVE + "row_bcast:15 row_mask:0xA", from_lane(lambda n: [None, 15, None, 47][n // 16])),
    (GFX9, MOVE + "row_bcast:31 row_mask:0xC", from_lane(lambda n: 31 if n > 31 else None)),
    (CDNA, MOVE + "row_newbcast:5", from_lane(lambda n: n // 16 * 16 + 5)),
    (RDNA, MOVE + "row_share:5", from_lane(lambda n: n // 16 * 16 + 5)),
    (RDNA, MOVE + "row_xmask:9", from_lane(lambda n: n ^ 9)),
    (RDNA, MOVE + "dpp8:[1,2,3,4,5,6,7,0]", from_lane(lambda n: n + 1 if n % 8 < 7 else n - 7)),
    (
        ALL,
        "exec_lo=-2; v_mov_b32_dpp v0, v10 quad_perm:[0,0,0,0]",
        lambda n: 100 + n // 4 * 4 if n > 3 else 0,
    ),
    (RDNA, "exec_lo=-2; v_mov_b32_dpp v0, v10 quad_perm:[0,0,0,0] fi:1", lambda n: n and 100 + n // 4 * 4),
    (ALL, "v_subrev_f32_dpp v0, v20, v10 quad_perm:[0,0,0,0]", lambda lane: 100 + lane % 4),
    (ALL, "v2=1.0; v_mul_f32_dpp v0, -v2, v2 row_shr:1 bound_ctrl:1", lambda n: 1 << 31 | (n % 16 and ONE)),
    (GFX11 + GFX12, "v_add3_u32_e64_dpp v0, v20, v10, 1 row_xmask:1", lambda n: (n ^ 1) + n + 101),
    (ALL, "exec_lo=8; v_readfirstlane_b32 s0, v10; exec_lo=-1; v_mov_b32 v0, s0", 103),
    (ALL, "s2=69; v_readlane_b32 s0, v10, s2; v_mov_b32 v0, s0", 105),
    (ALL, "exec_lo=0; v_writelane_b32 v0, 9, 2", lambda lane: 9 * (lane == 2)),
    (
        ALL,
        "v_mbcnt_lo_u32_b32 v0, 5, 1; v_mbcnt_hi_u32_b32 v0, 1, v0",
        lambda n: 1 + (n > 0) + (n > 2) + (n > 32),
    ),
    (
        RDNA,
        "s2=0x11111111; v_permlane16_b32 v0, v10, s2, 0",
        from_lane(lambda n: n // 16 * 16 + (n % 16 < 8)),
    ),
    (RDNA, "v_permlanex16_b32 v0, v10, -1, -1", from_lane(lambda n: (n ^ 16) | 15)),
    (GFX12, "v_xor_b32 v2, 3, v20; v_permlane16_var_b32 v0, v10, v2", from_lane(lambda n: n ^ 3)),
    (("gfx1100:64", "gfx1201:64"), "v_permlane64_b32 v0, v10", from_lane(lambda n: n ^ 32)),
    (GFX950, "v_mov_b32 v0, v10; v2=7; v_permlane32_swap_b32 v2, v0", lambda n: 7 if n < 32 else 100 + n),
    (GFX950, "v_mov_b32 v2, v10; v0=7; v_permlane16_swap_b32 v0, v2", lambda n: 84 + n if n & 16 else 7),
    (GFX9 + ("gfx1201:64",), "v2=128; ds_bpermute_b32 v0, v2, v10 offset:8; wait", 134),
    (
        GFX10 + GFX11,
        "v2=128; ds_bpermute_b32 v0, v2, v10 offset:8; wait",
        from_lane(lambda n: n // 32 * 32 + 2),
    ),
    (
        ALL,
        "v_xor_b32 v2, 1, v20; v_lshlrev_b32 v2, 2, v2; ds_permute_b32 v0, v2, v10; wait",
        from_lane(lambda n: n ^ 1),
    ),
    (ALL, "ds_swizzle_b32 v0, v10 offset:0x405E; wait", from_lane(lambda n: (n & ~1 | 2) ^ 16)),
    (ALL, "ds_swizzle_b32 v0, v10 offset:0x801B; wait", from_lane(lambda n: n ^ 3)),
]

REGISTERS = [
    (
        CDNA,
        "v_accvgpr_write_b32 a1, v10; v_accvgpr_mov_b32 a2, a1; v_accvgpr_read_b32 v0, a2",
        from_lane(int),
    ),
    (CDNA, "ds_write_b32 v21, v10; ds_read_b32 a3, v21; wait; v_accvgpr_read_b32 v0, a3", from_lane(int)),
    (GFX9, "s2=8; s_set_gpr_idx_on s2, gpr_idx(SRC0); v_mov_b32 v0, v2; s_set_gpr_idx_off", from_lane(int)),
    (GFX9, "s2=1; s_set_gpr_idx_on s2, gpr_idx(DST); v_mov_b32 v0, 5; s_set_gpr_idx_off", 5 << 32),
    (RDNA, "m0=8; v_movrels_b32 v0, v2", from_lane(int)),
    (RDNA, "m0=1; v_movreld_b32 v0, 5", 5 << 32),
    (RDNA, "m0=1; v3=6; v_movrelsd_b32 v0, v2", 6 << 32),
    (("gfx1100", "gfx1201"), "v0=1; v1=2; v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0", 1 << 32 | 2),
    (
        ("gfx1100", "gfx1201"),
        "v0=1.0; v2=1.0; v3=3; v_dual_fmac_f32 v0, 1.0, v2 :: v_dual_lshlrev_b32 v1, 1, v3",
        6 << 32 | TWO,
    ),
    (
        ("gfx1100", "gfx1201"),
        "vcc_lo=-1; v2=2; v3=3; v_dual_cndmask_b32 v0, 9, v2 :: v_dual_add_nc_u32 v1, 1, v3",
        4 << 32 | 2,
    ),
]

STORED = "v2=0x8091A2B3; v3=5; global_store_dwordx2 v21, v[2:3], s[22:23]; ds_write_b64 v21, v[2:3]; "
PRESERVING = GFX900 + RDNA  # With ECC, which the others have, a load clears the other half.
LOADS = [
    (ALL, "global_load_sbyte v0, v21, s[22:23] offset:1", 0xFFFFFFA2),
    (ALL, "flat_load_ushort v0, v[22:23] offset:2", 0x8091),
    (ALL, "v_or_b32 v4, 8, v21; global_load_dword v0, v4, s[22:23] offset:-4", 5),
    (PRESERVING, "v0=0x11112222; global_load_sbyte_d16 v0, v[22:23], off", 0x1111FFB3),
    (PRESERVING, "v0=0x11112222; global_load_short_d16_hi v0, v[22:23], off", 0xA2B32222),
    (PRESERVING, "v0=0x11112222; ds_read_u8_d16_hi v0, v21", 0x00B32222),
    (ALL, "ds_write_b8_d16_hi v21, v2; ds_read_i16 v0, v21", 0xFFFFA291),
    (ALL, "ds_read2_b32 v[0:1], v21 offset0:1", 0x8091A2B3 << 32 | 5),
    (
        ALL,
        "ds_write2st64_b32 v21, v2, v10 offset0:4 offset1:8; ds_read_b32 v0, v21 offset:2048",
        from_lane(int),
    ),
    (
        ALL,
        "s_mov_b64 s[2:3], src_shared_base; v_mov_b32 v4, v21; v_mov_b32 v5, s3; flat_load_dword v0, v[4:5]",
        0x8091A2B3,
    ),
    (ALL, "s2=4; buffer_load_dword v0, v21, s[24:27], s2 offen", 5),
    (
        ALL,
        "s2=0; s26=20; v1=1; buffer_load_dwordx2 v[0:1], v21, s[24:27], s2 offen",
        lambda n: [0x58091A2B3, 0x8091A2B3, 0][min(n, 2)],
    ),
    (
        ALL,
        "s2=0; s26=16; buffer_store_dword v3, v21, s[24:27], s2 offen; flat_load_dword v0, v[22:23]",
        lambda n: 0x8091A2B3 if n else 5,
    ),
    (
        ALL,
        "s2=0; s_bitset1_b32 s25, 20; s26=3; s_bitset0_b32 s27, 29;"
        "buffer_load_dword v0, v20, s[24:27], s2 idxen offset:4",
        lambda n: 5 * (n < 3),
    ),
    (
        ALL,
        "wait; s26=4; s_buffer_load_dwordx2 s[0:1], s[24:27], 0; wait; v_mov_b32 v0, s0; v_mov_b32 v1, s1",
        0x8091A2B3,
    ),
]

# The name in memory and in the LDS, what is there, the operand, and what is there afterwards.
ATOMICS = [
    (ALL, "add", "add_rtn_u32", ONES, 3, 2),
    (ALL, "sub", "sub_rtn_u32", 1, 2, ONES),
    (ALL, "smin", "min_rtn_i32", 1, ONES, ONES),
    (ALL, "umin", "min_rtn_u32", ONES, 1, 1),
    (ALL, "smax", "max_rtn_i32", ONES, 1, 1),
    (ALL, "inc", "inc_rtn_u32", 5, 5, 0),
    (ALL, "dec", "dec_rtn_u32", 0, 5, 5),
    (ALL, "dec", "dec_rtn_u32", 9, 5, 5),
    (ALL, "xor", "xor_rtn_b32", 6, 3, 5),
    (ALL, "swap", "wrxchg_rtn_b32", 6, 3, 3),
    (GFX942 + GFX11 + GFX12, "add_f32", "add_rtn_f32", ONE, ONE, TWO),
    (GFX10 + GFX11, "fmax", "max_rtn_f32", 0xC0000000, ONE, ONE),
    (GFX942 + GFX12, "pk_add_f16", "pk_add_rtn_f16", 0x40003C00, 0x3C003C00, 0x42004000),
]
IN_MEMORY = "global_store_dwordx2 v21, v[2:3], s[22:23]; {}; global_load_dwordx2 v[0:1], v21, s[22:23]; wait"
IN_LDS = "ds_write_b64 v21, v[2:3]; {}; ds_read_b64 v[0:1], v21; wait"
WIDE_ATOMICS = [
    (ALL, "v2=-1; v3=1; " + IN_MEMORY.format("global_atomic_add_x2 v21, v[2:3], s[22:23]"), 2**34 - 2),
    (ALL, "v2=1; v3=0; v4=9; v5=1; " + IN_MEMORY.format("flat_atomic_cmpswap v[22:23], v[4:5]"), 9),
    (ALL, "v2=1; v3=0; v4=1; v5=9; " + IN_MEMORY.format("flat_atomic_cmpswap v[22:23], v[4:5]"), 1),
    (GFX9 + GFX10, "v2=1; v3=0; v4=9; " + IN_LDS.format("ds_cmpst_b32 v21, v2, v4"), 9),
    (GFX11 + GFX12, "v2=1; v3=0; v4=9; " + IN_LDS.format("ds_cmpstore_b32 v21, v4, v2"), 9),
    (ALL, "v2=15; v3=0; v4=6; v5=32; " + IN_LDS.format("ds_mskor_b32 v21, v4, v5"), 41),
    (CDNA, "v2=0; v3=0x3FF00000; " + IN_LDS.format("ds_add_f64 v21, v[2:3]"), 0x4000000000000000),
]


def atomic_rows():
    """The old value goes to v0, and the new one to v1."""
    for targets, name, lds_name, old, operand, new in ATOMICS:
        start = f"v2={old}; v0={operand}; s2=0; "
        for code in [
            f"global_atomic_{name} v0, v21, v0, s[22:23] RETURNING",
            f"flat_atomic_{name} v0, v[22:23], v0 RETURNING",
            f"buffer_atomic_{name} v0, v21, s[24:27], s2 offen RETURNING",
        ]:
            whole = f"flat_store_dword v[22:23], v2; {code}; flat_load_dword v1, v[22:23]; wait"
            yield targets, start + whole, new << 32 | old
        whole = f"ds_write_b32 v21, v2; ds_{lds_name} v0, v21, v0; ds_read_b32 v1, v21; wait"
        yield targets, start + whole, new << 32 | old


def scalar_rows():
    for targets, code, value, condition in SCALAR:
        yield targets, f"{code}; s_mov_b64 exec, -1; v_mov_b32 v0, s0; v_mov_b32 v1, s1", value
        for before in (0, 1):
            whole = f"s_cmp_eq_u32 1, {before}; {code}; s_cselect_b32 s0, 1, 0; s_mov_b64 exec, -1; v0=s0"
            yield targets, whole, before if condition is KEPT else condition


ROWS = [
    *scalar_rows(),
    *INTEGER,
    *FLOAT,
    *PARTS,
    *[(GFX9 + GFX10, HALVES + code, answer) for code, answer in SDWA],
    *ACROSS_LANES,
    *REGISTERS,
    *[(targets, f"{STORED}{code}; wait", answer) for targets, code, answer in LOADS],
    *atomic_rows(),
    *WIDE_ATOMICS,
]

BEFORE_EACH = "mode=0x3F0; v0=0; v1=0; s0=0; s1=0; s24=s22; s25=s23; s26=1024; s27=0x31027000"
AFTER_EACH = (
    "s_mov_b64 exec, -1; v_lshlrev_b32 v2, 3, v20; global_store_dwordx2 v2, v[0:1], s[20:21];"
    "s_add_u32 s20, s20, 512; s_addc_u32 s21, s21, 0"
)


def assembly(code, target):
    is_gfx12 = generation_of(target) == 12
    for short, full in [
        (r"\bmode=", "s_setreg_imm32_b32 hwreg(1, 0, 10), "),
        (r"\b(v\d+)=", r"v_mov_b32 \1, "),
        (r"\b(\w+)=", r"s_mov_b32 \1, "),
        (r"\bwait\b", "s_wait_idle" if is_gfx12 else "s_waitcnt 0"),
        ("VCC", "vcc" if lanes_of(target) == 64 else "vcc_lo"),
        ("RETURNING", "th:TH_ATOMIC_RETURN" if is_gfx12 else "sc0" if target in GFX942 + GFX950 else "glc"),
        (";", r"\\0A"),
    ]:
        code = re.sub(short, full, code)
    return code


def compile_rows(assay, llvm, target, codes, halves="-real-true16"):
    start = "v_lshlrev_b32 v21, 4, v20; v_mad_u32_u24 v10, v20, 1, 50; v_mad_u32_u24 v10, v10, 1, 50"
    text = assembly("; ".join([start, *(f"{BEFORE_EACH}; {code}; {AFTER_EACH}" for code in codes)]), target)
    registers = "{s[20:21]},{s[22:23]},{v20},{v[22:23]},~{s27},~{v130}" + ",~{a3}" * (target in CDNA)
    module = f"""
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %memory) #0 {{
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [4 x i32], ptr addrspace(1) %memory, i32 %lane
  call void asm sideeffect "{text}", "{registers}"
    (ptr addrspace(1) %out, ptr addrspace(1) %memory, i32 %lane, ptr addrspace(1) %own)
  ret void
}}
attributes #0 = {{ "amdgpu-flat-work-group-size"="1,64" }}"""
    return compile_ir(llvm, assay.folder, module, target, f"-mattr={halves}")


def wrong_answers(assay, code, target, rows, device="amdgpu-sim"):
    lanes = lanes_of(target)
    launch = ["--block", lanes, "--shared", 4096, f"out:u64:{64 * len(rows)}", "out:u64:128"]
    got, _ = buffers(assay, code, *launch, device=device)
    wrong = {}
    for row, (text, answer) in enumerate(rows):
        for lane, value in enumerate(got[64 * row :][:lanes]):
            due = answer(lane) if callable(answer) else answer
            if value != due:
                wrong.setdefault(text, f"lane {lane} has {value:#x}, not {due:#x}")
    return wrong


@pytest.mark.parametrize("target", ALL)
def test_each_instruction_gives_its_answer(assay, llvm22, target):
    rows = [(code, answer) for targets, code, answer in ROWS if target in targets]
    code = compile_rows(assay, llvm22, target, [text for text, _ in rows])
    assert wrong_answers(assay, code, target, rows) == {}


@pytest.mark.parametrize("target", GFX11 + GFX12)
def test_each_half_of_a_register_can_be_named(assay, llvm22, target):
    rows = [(HALVES + code, answer) for code, answer in TRUE_HALVES]
    code = compile_rows(assay, llvm22, target, [text for text, _ in rows], halves="+real-true16")
    assert wrong_answers(assay, code, target, rows) == {}


def test_an_approximation_can_be_had_at_either_end_of_its_error(assay, llvm22):
    answers = {
        "v_rcp_f32 v0, 0x40400000": (0x3EAAAAAA, 0x3EAAAAAB, 0x3EAAAAAB),
        "v_sqrt_f32 v0, 2.0": (0x3FB504F3, 0x3FB504F3, 0x3FB504F4),
        "v_rcp_f32 v0, 0.5": (TWO, TWO, TWO),
        "v_rcp_f64 v[0:1], 0x40080000": tuple(0x3FD5555555555555 + by for by in (1 - 2**29, 0, 2**29)),
    }
    code = compile_rows(assay, llvm22, "gfx942", answers)
    for end, device in enumerate(["amdgpu-sim:low", "amdgpu-sim", "amdgpu-sim:high"]):
        rows = [(text, ends[end]) for text, ends in answers.items()]
        assert wrong_answers(assay, code, "gfx942", rows, device) == {}, device


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("v_cubeid_f32 v0, v1, v1, v1", "v_cubeid_f32"),
        ("v_pk_add_u16 v0, v1, v1 neg_lo:[1,0]", "neg_lo"),
        ("v_dot2_f32_f16 v0, v1, 1.0, v1", "a constant pair of halves"),
        ("s_setreg_imm32_b32 hwreg(1, 23, 1), 1", "FP16_OVFL"),
    ],
)
def test_what_is_not_known_is_refused_by_name(assay, llvm22, code, named):
    module = compile_rows(assay, llvm22, "gfx942", [code])
    done = assay("exec", module, "--device", "amdgpu-sim", "--kernel", "k", "out:u64:64", "out:u64:2")
    assert done.returncode == 2, done.stderr
    assert "unsupported" in done.stderr
    assert named in done.stderr
