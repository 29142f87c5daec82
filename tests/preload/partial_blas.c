/* A BLAS that Ballast cannot get in front of. It has one routine, whose name the build gives. */
__attribute__((visibility("default"))) void ROUTINE(void) {}

#ifdef AS_PROGRAM
int main(void) { return 0; }
#endif
