# What makes arithmetic give the same bits on every system and processor.

# The C library's functions whose results differ between systems. musl's take their place.
set(portable_math sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh
                  exp exp2 expm1 log log2 log10 log1p pow cbrt hypot)
list(TRANSFORM portable_math APPEND f OUTPUT_VARIABLE single)
list(APPEND portable_math ${single})

# Nothing is fused, and the compiler puts no result of its own in the place of such a call.
list(TRANSFORM portable_math PREPEND -fno-builtin- OUTPUT_VARIABLE math_options)
add_compile_options(-ffp-contract=off -fno-math-errno ${math_options})

# These have one right result, but for the sign of a zero. Not every C library gives it.
foreach(name IN ITEMS sqrt fmin fmax fmod remainder round ldexp frexp modf)
  list(APPEND portable_math ${name} ${name}f)
endforeach()
