// Division by a diagonal element. Substitution waits for each quotient in turn, so the slow part of a division, which
// needs the divisor alone, is done beforehand.
typedef struct {
#if IS_COMPLEX
  // The conjugate, scaled to the size of the reciprocal. Multiplying by it takes the divisor to a real number from 1 to
  // 8, and a dividend to the size of its quotient, so it loses no digits that the quotient would keep.
  element turn;
#endif
  real value, reciprocal;
} Divisor;

FUNCTION Divisor make_divisor(element d) {
  Divisor divisor;
#if IS_COMPLEX
  int exponent;
  frexp(fmax(fabs(d.x), fabs(d.y)), &exponent);
  const int shift = 2 - 2 * exponent;
  divisor.turn = d.y == 0 ? ONE : (element)(ldexp(d.x, shift), ldexp(-d.y, shift));
  const bool in_range = d.y == 0 || (isnormal(divisor.turn.y) && (d.x == 0 || isnormal(divisor.turn.x)));
  divisor.value = in_range ? real_part(scale(divisor.turn, d)) : (real)NAN;
#else
  divisor.value = d;
#endif
  // A reciprocal that has left the normal range is of no use, and NaN says so.
  const real reciprocal = 1 / divisor.value;
  divisor.reciprocal = isnormal(reciprocal) ? reciprocal : (real)NAN;
  return divisor;
}

// One step on the exact remainder makes an estimate as good as a division, and exact where the quotient is.
FUNCTION real quotient(real x, Divisor d) {
  const real estimate = x * d.reciprocal;
  return fma(fma(-estimate, d.value, x), d.reciprocal, estimate);
}

// `divide_quickly` holds if its result is finite. Otherwise the caller turns to `divide`, which holds everywhere.
#if IS_COMPLEX
FUNCTION bool is_finite(element x) { return isfinite(x.x) && isfinite(x.y); }

FUNCTION element divide_quickly(element x, Divisor d) {
  const element turned = scale(d.turn, x);
  return (element)(quotient(turned.x, d), quotient(turned.y, d));
}

// A number whose exponent is kept apart, so that it cannot leave the range.
typedef struct {
  real fraction;
  int exponent;
} Unbounded;

FUNCTION Unbounded unbounded(real x) {
  Unbounded number = {x, x == 0 ? -10000 : 0};  // a zero never sets the scale of a sum
  int exponent;
  if (x != 0 && isfinite(x)) {
    number.fraction = frexp(x, &exponent);
    number.exponent = exponent;
  }
  return number;
}

// a b + c d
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
