// Divides by a diagonal element. Substitution waits for each quotient in turn, so the slow part of a division, which
// depends only on the divisor, is done beforehand and kept in a Divisor.
typedef struct {
#if IS_COMPLEX
  // This is the divisor's conjugate, scaled to the magnitude of its reciprocal. Multiplying by it turns the divisor
  // into a real number from 1 to 8, and brings a dividend to the magnitude of its quotient, so it loses no digits that
  // the quotient would keep.
  element turn;
#endif
  real reciprocal, correction;  // Their sum is the reciprocal of the real divisor, to twice the precision.
} Divisor;

// The reciprocal may be off by a few roundings.
FUNCTION Divisor real_divisor(real value, real reciprocal) {
  Divisor divisor;
#if IS_COMPLEX
  divisor.turn = ONE;
#endif
  divisor.reciprocal = reciprocal;
  divisor.correction = fma(-reciprocal, value, (real)1) * reciprocal;
  return divisor;
}

FUNCTION Divisor make_divisor(element d) {
#if IS_COMPLEX
  int exponent;
  frexp(fmax(fabs(d.x), fabs(d.y)), &exponent);
  const int shift = 2 - 2 * exponent;
  const element turn = d.y == 0 ? ONE : (element)(ldexp(d.x, shift), ldexp(-d.y, shift));
  const bool in_range = d.y == 0 || (isnormal(turn.y) && (d.x == 0 || isnormal(turn.x)));
  const real value = in_range ? real_part(scale(turn, d)) : (real)NAN;
#else
  const real value = d;
#endif
  // NaN marks a reciprocal that is outside the normal range, or so small that its correction would be.
  const real reciprocal = 1 / value, least_share = REAL_BITS == 64 ? 0x1p-60f : 0x1p-30f;
  Divisor divisor = real_divisor(value, isnormal(reciprocal * least_share) ? reciprocal : (real)NAN);
#if IS_COMPLEX
  divisor.turn = turn;
#endif
  return divisor;
}

// The result is as accurate as a division, and is exact if the quotient is representable.
FUNCTION real quotient(real x, Divisor d) { return fma(x, d.reciprocal, x * d.correction); }

// `divide_quickly` is correct if its result is finite. Otherwise the caller must use `divide`, which handles any input.
#if IS_COMPLEX
FUNCTION bool is_finite(element x) { return isfinite(x.x) && isfinite(x.y); }

FUNCTION element divide_quickly(element x, Divisor d) {
  const element turned = multiply(d.turn, x);
  return (element)(quotient(turned.x, d), quotient(turned.y, d));
}

// Holds a number with a separate exponent, so that it cannot overflow or underflow.
typedef struct {
  real fraction;
  int exponent;
} Unbounded;

FUNCTION Unbounded unbounded(real x) {
  Unbounded number = {x, x == 0 ? -10000 : 0};  // Zero gets a tiny exponent, so it never sets the scale of a sum.
  int exponent;
  if (x != 0 && isfinite(x)) {
    number.fraction = frexp(x, &exponent);
    number.exponent = exponent;
  }
  return number;
}

// Returns a * b + c * d.
FUNCTION Unbounded sum_of_products(Unbounded a, Unbounded b, Unbounded c, Unbounded d) {
  const int first = a.exponent + b.exponent, second = c.exponent + d.exponent, larger = max(first, second);
  const Unbounded sum = {
      ldexp(a.fraction * b.fraction, first - larger) + ldexp(c.fraction * d.fraction, second - larger), larger};
  return sum;
}

FUNCTION real ratio(Unbounded x, Unbounded y) { return ldexp(x.fraction / y.fraction, x.exponent - y.exponent); }

FUNCTION element divide(element x, element d) {
  if (d.y == 0) return x / d.x;
  if (d.x == 0) return (element)(x.y, -x.x) / d.y;
  if (isinf(d.x) || isinf(d.y)) return multiply(x, ZERO);
  const Unbounded x_real = unbounded(x.x), x_imag = unbounded(x.y), d_real = unbounded(d.x), d_imag = unbounded(d.y);
  const Unbounded norm = sum_of_products(d_real, d_real, d_imag, d_imag);
  return (element)(ratio(sum_of_products(x_real, d_real, x_imag, d_imag), norm),
                   ratio(sum_of_products(x_imag, d_real, unbounded(-x.x), d_imag), norm));
}
#else
FUNCTION bool is_finite(element x) { return isfinite(x); }
FUNCTION element divide_quickly(element x, Divisor d) { return quotient(x, d); }
FUNCTION element divide(element x, element d) { return x / d; }
#endif
