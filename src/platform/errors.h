/* The platform's failures, which leave a reason in errno. */
#ifndef RW_PLATFORM_ERRORS_H
#define RW_PLATFORM_ERRORS_H

#include "rowan/base.h"

const char *rw_error_text(int error);

/* errno, as the file layer would tell it. */
rw_status rw_last_file_failure(void);

#endif
