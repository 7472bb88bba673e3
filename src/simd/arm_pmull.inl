// PMULL. x86_clmul.inl gives the meaning.

template <int X, int Y>
HASHLANES_INLINE v128 multiply_carryless(v128 x, v128 y) {
    const poly64x2_t left = vreinterpretq_p64_u32(x.raw);
    const poly64x2_t right = vreinterpretq_p64_u32(y.raw);
    if constexpr (X == 1 && Y == 1) {
        return v128{vreinterpretq_u32_p128(vmull_high_p64(left, right))};
    } else {
        return v128{
            vreinterpretq_u32_p128(vmull_p64(vgetq_lane_p64(left, X), vgetq_lane_p64(right, Y)))};
    }
}
