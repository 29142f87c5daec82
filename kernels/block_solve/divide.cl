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

// Not inlined, lest the compiler run it ahead of the test that makes it rare.
static __attribute__((noinline)) real plain_quotient(real x, real d) { return x / d; }

// One step on the exact remainder makes the estimate as good as a division, and exact where the quotient is.
FUNCTION real quotient(real x, Divisor d) {
  const real estimate = x * d.reciprocal;
  const real refined = fma(fma(-estimate, d.value, x), d.reciprocal, estimate);
  return isfinite(refined) ? refined : plain_quotient(x, d.value);
}

FUNCTION element divide(element x, Divisor d) {
#if IS_COMPLEX
  const element turned = scale(d.turn, x);
  return (element)(quotient(turned.x, d), quotient(turned.y, d));
#else
  return quotient(x, d);
#endif
}
