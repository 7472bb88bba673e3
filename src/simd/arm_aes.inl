// The Armv8 AES instructions. They add the key before a round, not after it, so a state carries
// its last key on the side and the next round adds it for free.

struct aes_value {
    v128 value;
    v128 key;
};

HASHLANES_INLINE aes_value add_key(v128 x, v128 key) { return {x, key}; }
HASHLANES_INLINE v128 settle(aes_value x) { return x.value ^ x.key; }

HASHLANES_INLINE aes_value aes_round(aes_value x, v128 key) {
    return {v128::from8(vaesmcq_u8(vaeseq_u8(x.value.as8(), x.key.as8()))), key};
}

HASHLANES_INLINE v128 aes_last_round(aes_value x, v128 key) {
    return v128::from8(vaeseq_u8(x.value.as8(), x.key.as8())) ^ key;
}
