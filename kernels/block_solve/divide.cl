// Division by a diagonal element. Substitution waits for each quotient in turn, so the slow part of a division, which
// needs the divisor alone, is done beforehand.
typedef struct {
#if IS_COMPLEX
  element turn;  // the conjugate, scaled to about 1: multiplying by it makes the divisor real without overflow
#endif
  real value, reciprocal;
} Divisor;

FUNCTION Divisor make_divisor(element d) {
  Divisor divisor;
#if IS_COMPLEX
  int exponent;
  frexp(fmax(fabs(d.x), fabs(d.y)), &exponent);
  divisor.turn = d.y == 0 ? ONE : (element)(ldexp(d.x, -exponent), ldexp(-d.y, -exponent));
  divisor.value = real_part(scale(divisor.turn, d));
#else
  divisor.value = d;
#endif
  // A reciprocal that has left the normal range is of no use, and NaN says so.
  const real reciprocal = 1 / divisor.value;
  divisor.reciprocal = isnormal(reciprocal) ? reciprocal : (real)NAN;
  return divisor;
}

// `quickly`, one step on the exact remainder makes an estimate as good as a division, and exact where the quotient is.
// It holds if the result is finite; otherwise the caller must divide again.
FUNCTION real quotient(real x, Divisor d, bool quickly) {
  const real estimate = x * d.reciprocal;
  return quickly ? fma(fma(-estimate, d.value, x), d.reciprocal, estimate) : x / d.value;
}

#if IS_COMPLEX
FUNCTION bool is_finite(element x) { return isfinite(x.x) && isfinite(x.y); }

FUNCTION element divide(element x, Divisor d, bool quickly) {
  const element turned = scale(d.turn, x);
  return (element)(quotient(turned.x, d, quickly), quotient(turned.y, d, quickly));
}
#else
FUNCTION bool is_finite(element x) { return isfinite(x); }
FUNCTION element divide(element x, Divisor d, bool quickly) { return quotient(x, d, quickly); }
#endif
