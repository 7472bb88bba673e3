// AES-128 on every slice of a vector.

inline constexpr std::size_t aes_round_keys = 11;

// A block between rounds. On Arm it carries its last key on the side, until it is settled.
template <class V>
using aes_state = decltype(add_key(V{}, V{}));

template <class V>
HASHLANES_INLINE constexpr aes_state<V> unsettled(V x) {
    return add_key(x, zero<V>());
}

template <class V>
using round_keys = std::array<V, aes_round_keys>;

template <class V>
HASHLANES_INLINE constexpr V repeat_slice(v128 slice) {
    const std::array<v128, 4> copies{slice, slice, slice, slice};
    return join_slices<V>(copies.data());
}

template <class V>
HASHLANES_INLINE constexpr round_keys<V> expand_aes_key(V key) {
    constexpr std::uint8_t none = no_byte;
    constexpr slice_pattern rotated_last_column{
        {13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12}};
    constexpr slice_pattern one_column_up{
        {none, none, none, none, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}};
    constexpr slice_pattern two_columns_up{
        {none, none, none, none, none, none, none, none, 0, 1, 2, 3, 4, 5, 6, 7}};
    constexpr std::array<std::uint64_t, 10> round_constants{1, 2, 4, 8, 16, 32, 64, 128, 27, 54};

    round_keys<V> keys;
    keys[0] = key;
    HASHLANES_UNROLL
    for (std::size_t round = 1; round < keys.size(); ++round) {
        const std::uint64_t constant = round_constants[round - 1] * 0x100000001;
        // ShiftRows does nothing to four equal columns, which leaves SubBytes.
        const V mixed = aes_last_round(unsettled(shuffle_bytes(key, rotated_last_column)),
                                       repeat_slice<V>(v128::from_halves(constant, constant)));
        key = key ^ shuffle_bytes(key, one_column_up);
        key = opaque(key ^ shuffle_bytes(key, two_columns_up)) ^ mixed;
        keys[round] = key;
    }
    return keys;
}

template <class Keys, class V>
HASHLANES_INLINE constexpr V aes_encrypt(const Keys& keys, V block) {
    aes_state<V> x = add_key(block, keys[0]);
    HASHLANES_UNROLL
    for (std::size_t round = 1; round + 1 < aes_round_keys; ++round) {
        x = aes_round(x, keys[round]);
    }
    return aes_last_round(x, keys[aes_round_keys - 1]);
}
