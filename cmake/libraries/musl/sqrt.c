/* The processor's square root is exact. MinGW's function rounds twice. */

/* What a program asks for, to be given all of this library. */
const char rw_portable_math = 1;

double sqrt(double x) {
    return __builtin_sqrt(x);
}

float sqrtf(float x) {
    return __builtin_sqrtf(x);
}
