/* What musl's sources expect of their own features.h. */
#define hidden
#define QUOTED(name) #name
#define weak_alias(old, new) extern __typeof(old) new __attribute__((alias(QUOTED(old))))
