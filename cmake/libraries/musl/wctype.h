/* The table of letter cases, under names that the C library does not have. */
#include <features.h>

typedef unsigned wint_t;
typedef void *locale_t;

#define towlower rw_musl_towlower
#define towupper rw_musl_towupper
#define towlower_l rw_musl_towlower_l
#define towupper_l rw_musl_towupper_l
#define __towlower_l rw_musl_inner_towlower_l
#define __towupper_l rw_musl_inner_towupper_l
