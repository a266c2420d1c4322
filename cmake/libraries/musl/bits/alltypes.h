#include <features.h>

typedef float float_t;
typedef double double_t;
