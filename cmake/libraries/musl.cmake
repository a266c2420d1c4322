# musl's mathematical functions and its table of letter cases, with headers in musl/ that stand for the rest of it.
set(names ${portable_math} __cos __cosdf __sin __sindf __tan __tandf __rem_pio2 __rem_pio2f
          __rem_pio2_large __expo2 __expo2f exp_data exp2f_data log_data logf_data log2_data
          log2f_data pow_data powf_data remquo remquof scalbn scalbnf)
foreach(case IN ITEMS divzero invalid oflow uflow xflow)
  list(APPEND names __math_${case} __math_${case}f)
endforeach()
list(FILTER names EXCLUDE REGEX "^sqrt")
list(TRANSFORM names REPLACE ".+" "${source}/src/math/\\0.c")
configure_file(${source}/include/math.h include/math.h COPYONLY)
add_library(functions OBJECT ${names} musl/sqrt.c ${source}/src/ctype/towctrans.c)
target_include_directories(functions PRIVATE musl ${generated}/include ${source}/src/internal
                                             ${source}/arch/generic)
target_compile_options(functions PRIVATE -std=c99 -ffreestanding -fno-stack-protector)
target_compile_definitions(functions PRIVATE _GNU_SOURCE)

# As one object, they all come with rw_portable_math, even where -lm is linked first.
add_custom_command(OUTPUT math.o DEPENDS functions $<TARGET_OBJECTS:functions> COMMAND_EXPAND_LISTS
                   COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o math.o $<TARGET_OBJECTS:functions>)
target_sources(library PRIVATE ${generated}/math.o)
set_target_properties(library PROPERTIES LINKER_LANGUAGE C)
notice(COPYRIGHT)
