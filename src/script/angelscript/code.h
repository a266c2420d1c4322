/* Script files, and what they compile to. */
#ifndef RW_SCRIPT_ANGELSCRIPT_CODE_H
#define RW_SCRIPT_ANGELSCRIPT_CODE_H

#include "script/angelscript/guard.h"
#include "script/host/host.h"

/* Compiles the file as it is now, into `code`. Faults are reported. */
void rw_as_code_compile(rw_as_host *host, rw_as_code *code);
rw_as_code *rw_as_code_create(rw_as_host *host, rw_script_file *file);
void rw_as_code_release(rw_as_host *host, rw_as_code *code);

/* The file's code, compiled if need be. NULL if it has faults, or is NULL itself. */
rw_as_code *rw_as_file_code(rw_as_host *host, rw_script_file *file);

/* Reads the file and those that it includes into the code's sections. False after a report. */
bool rw_as_read_sources(rw_as_host *host, rw_as_code *code);

/* Those of a class, or with none of the module. False after reporting a wrong signature. */
bool rw_as_find_hooks(rw_as_host *host, const rw_as_code *code, rw_as_module *module,
                      rw_as_class *type, rw_as_hooks *hooks);

/* The class of that name. Without a name: none if the file has hooks of its own, and else the class
 * that is named as the file is, or the only one with hooks. False with the host's problem. */
bool rw_as_choose_class(rw_as_host *host, const rw_as_code *code, const char *name,
                        rw_as_class **type);
bool rw_as_has_hooks(rw_as_host *host, rw_as_module *module, rw_as_class *type);

/* Of several with the name, one with so many parameters. NULL if there is none. */
rw_as_function *rw_as_find_function(rw_as_module *module, rw_as_class *type, const char *name,
                                    int count);

#endif
