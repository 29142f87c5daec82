// An integer of up to 124 bits and a sign is known by its remainders modulo 16 coprime numbers, whose product is M.
// An operand is split into one plane of bytes for each modulus, and a last one of magnitudes, for the guard.
#define MODULI 16
#define MAGNITUDES MODULI
#define PLANES (MODULI + 1)

// Each line of an operand is scaled to integers whose Euclidean norm is below 2^NORM_BITS.
#define NORM_BITS 62

typedef struct {
  uint value;
  uint reciprocal;    // This is 2^39 / value, rounded up.
  uint middle, high;  // These are the remainders of 2^21 and 2^42.
  uint bias;          // This is 128 - 2^NORM_BITS, modulo the value.
  uint weight[4];     // This number is 1 modulo the value, and 0 modulo the others. Its lowest word comes first.
} Modulus;

#define MODULUS(p, w0, w1, w2, w3)                                                                                     \
  {                                                                                                                    \
    p, ((1UL << 39) + p - 1) / p, (1 << 21) % p, (1UL << 42) % p, 128 + p - (1UL << NORM_BITS) % p, { w0, w1, w2, w3 } \
  }

constant Modulus moduli[MODULI] = {MODULUS(256, 0x02e00f01, 0x38869293, 0xc414656f, 0x055a110a),
                                   MODULUS(255, 0x1e9b2000, 0xa14a062a, 0xfb6e9b40, 0x247850d7),
                                   MODULUS(253, 0x1789df00, 0xb05acfa5, 0xe2f2d2c3, 0x1fffd89a),
                                   MODULUS(251, 0xbbbd6700, 0x87f9916b, 0xacf04661, 0x19f80a3f),
                                   MODULUS(247, 0x100dd100, 0xb97d6303, 0x2b052a8b, 0x16b10abb),
                                   MODULUS(241, 0x0d14b500, 0xc1cc75f8, 0x648a1736, 0x00dc8191),
                                   MODULUS(239, 0x2799c800, 0x4a076123, 0x9b984ac8, 0x1ff687bb),
                                   MODULUS(233, 0x7d646f00, 0xc9cfaa52, 0x134a76b4, 0x29292a13),
                                   MODULUS(229, 0x151d0600, 0xc340b57b, 0x505de66c, 0x05705dbe),
                                   MODULUS(227, 0x0d603f00, 0xadc43fa0, 0x2e79c7ff, 0x16dca3fa),
                                   MODULUS(223, 0x74905e00, 0xdb0d2a75, 0x43831857, 0x0654790a),
                                   MODULUS(217, 0xbb44ad00, 0x490b99d0, 0x89424a89, 0x0d33892a),
                                   MODULUS(211, 0xb8ff4e00, 0xf617dc87, 0x9aee4461, 0x1b2745cf),
                                   MODULUS(199, 0xb14f0b00, 0xb41649fb, 0x86dd427c, 0x096367ec),
                                   MODULUS(197, 0xd63c3900, 0x0bcd579b, 0xe8e217d6, 0x1a57e7d4),
                                   MODULUS(193, 0x03d6f400, 0x62cc34ae, 0xf2435d63, 0x18f40d0e)};

constant uint product_of_moduli[4] = {0xa9b2e100, 0x49e5694d, 0xbaccc54f, 0x2984652c};

// This is exact for any x below 2^31.
FUNCTION uint remainder_of(uint x, uint value, uint reciprocal) {
  return x - (uint)((ulong)x * reciprocal >> 39) * value;
}

// Describes the block of C that one set of launches computes. A complex row counts as two real ones. Each tile has
// PLANES planes of TILE_M x TILE_N bytes, column by column.
typedef struct {
  int tiles_m, tiles_n;
  int padded_depth;  // A line of a plane of A or B has this many bytes.
  int band;
} Block;

#define TILE_BYTES (TILE_M * TILE_N)
// In place of a count of doubtful elements, this says that a tile gets no modular products.
#define HOPELESS UINT_MAX

FUNCTION long tile_number(Block block, uint2 position) {
  return ((long)get_group_id(2) * block.tiles_n + position.y) * block.tiles_m + position.x;
}
