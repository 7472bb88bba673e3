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

// Each in the first byte of every column.
inline constexpr auto aes_round_constants = [] {
    constexpr std::array<std::uint8_t, 10> values{1, 2, 4, 8, 16, 32, 64, 128, 27, 54};
    std::array<bytes<16>, values.size()> slices{};
    for (std::size_t i = 0; i < 4 * values.size(); ++i) {
        slices[i / 4][i % 4 * 4] = std::byte{values[i / 4]};
    }
    return slices;
}();

// The round key after that of `round`.
template <class V>
HASHLANES_INLINE constexpr V next_round_key(V key, std::size_t round) {
    constexpr std::uint8_t none = no_byte;
    constexpr slice_pattern rotated_last_column{
        {13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12}};
    constexpr slice_pattern one_column_up{
        {none, none, none, none, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}};
    constexpr slice_pattern two_columns_up{
        {none, none, none, none, none, none, none, none, 0, 1, 2, 3, 4, 5, 6, 7}};

    const V constant = load_repeated<V>(opaque(aes_round_constants.data())[round].data());
    // ShiftRows does nothing to four equal columns, which leaves SubBytes.
    const V mixed = aes_last_round(unsettled(shuffle_bytes(key, rotated_last_column)), constant);
    key = key ^ shuffle_bytes(key, one_column_up);
    return opaque(key ^ shuffle_bytes(key, two_columns_up)) ^ mixed;
}

template <class V>
HASHLANES_INLINE constexpr round_keys<V> expand_aes_key(V key) {
    round_keys<V> keys;
    keys[0] = key;
    HASHLANES_UNROLL
    for (std::size_t round = 1; round < keys.size(); ++round) {
        keys[round] = next_round_key(keys[round - 1], round - 1);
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
