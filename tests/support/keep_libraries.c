/* Under AddressSanitizer no library is ever unloaded. What a driver keeps in its globals would
 * otherwise be listed as a leak, with a stack that names whatever was mapped there next. */
#include <dlfcn.h>

#ifdef __SANITIZE_ADDRESS__
int dlclose(void *handle) {
    (void)handle;
    return 0;
}
#endif
