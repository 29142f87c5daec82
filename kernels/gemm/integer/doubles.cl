// Handles doubles as their bits, so that a device needs neither fast doubles nor any. With REAL_BITS = 32, products and
// sums are computed in software, and rounded as IEEE 754 says.
#define SIGN (1UL << 63)
#define INFINITE (0x7ffUL << 52)
#define NOT_A_NUMBER (0xfffUL << 51)
#define NO_EXPONENT (-10000)

// The magnitude is digits * 2^(exponent - 63). The top digit is 1, except in a zero, which has NO_EXPONENT.
typedef struct {
  ulong digits;
  int exponent;
} Parts;

FUNCTION bool is_finite(ulong x) { return (x & ~SIGN) < INFINITE; }
FUNCTION bool is_nothing(ulong x) { return (x & ~SIGN) == 0; }

// An infinity or a NaN counts as zero.
FUNCTION Parts parts_of(ulong x) {
  const int field = x >> 52 & 0x7ff;
  const ulong digits = x << 12 >> 1 | (field != 0 ? SIGN : 0);
  if (digits == 0 || field == 0x7ff) return (Parts){0, NO_EXPONENT};
  const int leading = clz(digits);
  return (Parts){digits << leading, max(field, 1) - 1023 - leading};
}

// Returns the digits that a shift to the right loses, at the top of a word. A shift past 64 leaves only a trace.
FUNCTION ulong lost_by(ulong digits, int shift) { return shift > 64 ? digits != 0 : digits << (64 - shift); }

// Shifts right by at least 1, and rounds to nearest even.
FUNCTION ulong rounded_shift(ulong digits, int shift) {
  const ulong kept = shift < 64 ? digits >> shift : 0;
  return kept + ((lost_by(digits, shift) | (kept & 1)) > SIGN);
}

// Rounds (high * 2^64 + low) * 2^exponent to a double.
FUNCTION ulong double_of(ulong sign, ulong high, ulong low, int exponent) {
  if (high == 0) high = low, low = 0, exponent -= 64;
  if (high == 0) return sign;
  const int leading = clz(high);
  const ulong digits = high << leading | low >> 1 >> (63 - leading) | (low << leading != 0);
  exponent += 127 - leading;
  if (exponent > 1023) return sign | INFINITE;
  // The leading digit of a normal number adds the last 1 to the exponent's field.
  return sign | (((ulong)max(exponent + 1022, 0) << 52) + rounded_shift(digits, 11 + max(-1022 - exponent, 0)));
}

#if REAL_BITS == 64
FUNCTION ulong times(ulong x, ulong y) { return as_ulong(as_double(x) * as_double(y)); }
FUNCTION ulong plus(ulong x, ulong y) { return as_ulong(as_double(x) + as_double(y)); }
FUNCTION ulong times_plus(ulong x, ulong y, ulong z) { return as_ulong(as_double(x) * as_double(y) + as_double(z)); }
#else
FUNCTION ulong times(ulong x, ulong y) {
  const ulong sign = (x ^ y) & SIGN, larger = max(x & ~SIGN, y & ~SIGN);
  if (larger >= INFINITE) return larger > INFINITE || is_nothing(x) || is_nothing(y) ? NOT_A_NUMBER : sign | INFINITE;
  const Parts p = parts_of(x), q = parts_of(y);
  return double_of(sign, mul_hi(p.digits, q.digits), p.digits * q.digits, p.exponent + q.exponent - 126);
}

FUNCTION ulong plus(ulong x, ulong y) {
  const ulong larger = (x & ~SIGN) >= (y & ~SIGN) ? x : y, smaller = x ^ y ^ larger;
  if ((x ^ y) == SIGN) return is_finite(x) ? 0 : NOT_A_NUMBER;
  if (!is_finite(larger)) return larger;
  const Parts p = parts_of(larger), q = parts_of(smaller);
  // The first shift makes room for a carry. The lowest digit remembers whether any below it were lost.
  const int shift = p.exponent - q.exponent + 1;
  const ulong aligned = (shift < 64 ? q.digits >> shift : 0) | (lost_by(q.digits, shift) != 0);
  const ulong sum = (x ^ y) & SIGN ? (p.digits >> 1) - aligned : (p.digits >> 1) + aligned;
  return double_of(larger & SIGN, 0, sum, p.exponent - 62);
}

FUNCTION ulong times_plus(ulong x, ulong y, ulong z) { return plus(times(x, y), z); }
#endif

// A Number is an element of a matrix, and consists of PARTS doubles.
#if IS_COMPLEX
#define PARTS 2
typedef ulong2 Number;
FUNCTION Number number_from(const ulong* parts) { return (Number)(parts[0], parts[1]); }
FUNCTION Number load_number(global const ulong* data, long at, bool conjugated) {
  return (Number)(data[2 * at], data[2 * at + 1] ^ (conjugated ? SIGN : 0));
}
FUNCTION void store_number(Number x, global ulong* data, long at) { data[2 * at] = x.x, data[2 * at + 1] = x.y; }
FUNCTION bool is_zero_number(Number x) { return is_nothing(x.x | x.y); }
FUNCTION Number real_number_if(bool wanted, Number x) { return (Number)(x.x, wanted ? 0 : x.y); }
FUNCTION Number sum_of(Number x, Number y) { return (Number)(plus(x.x, y.x), plus(x.y, y.y)); }
FUNCTION Number add_product(Number x, Number y, Number sum) {
  return (Number)(times_plus(x.y ^ SIGN, y.y, times_plus(x.x, y.x, sum.x)),
                  times_plus(x.y, y.x, times_plus(x.x, y.y, sum.y)));
}
// A real factor scales each part on its own, as scale() does.
FUNCTION Number scaled_by(Number factor, Number x) {
  const Number straight = (Number)(times(factor.x, x.x), times(factor.x, x.y));
  if (is_nothing(factor.y)) return straight;
  return (Number)(times_plus(factor.y ^ SIGN, x.y, straight.x), times_plus(factor.y, x.x, straight.y));
}
#else
#define PARTS 1
typedef ulong Number;
FUNCTION Number number_from(const ulong* parts) { return parts[0]; }
FUNCTION Number load_number(global const ulong* data, long at, bool conjugated) { return data[at]; }
FUNCTION void store_number(Number x, global ulong* data, long at) { data[at] = x; }
FUNCTION bool is_zero_number(Number x) { return is_nothing(x); }
FUNCTION Number real_number_if(bool wanted, Number x) { return x; }
#define sum_of plus
#define add_product times_plus
#define scaled_by times
#endif
