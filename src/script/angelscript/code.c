#include "script/angelscript/code.h"
#include "core/base/path.h"
#include "core/base/spelling.h"

#include <string.h>

/* A hook may leave out parameters from the end. Under its other name it is given the node first. */
static const struct hook_kind {
    const char *parameters; /* as a message shows them */
    rw_as_type types[2];
} hook_kinds[RW_ON_COLLISION + 1] = {
    [RW_ON_READY] = {"bool reloaded", {RW_AS_BOOL}},
    [RW_ON_UPDATE] = {"float dt", {RW_AS_FLOAT}},
    [RW_ON_FIXED_UPDATE] = {"float dt", {RW_AS_FLOAT}},
    [RW_ON_LATE_UPDATE] = {"float dt", {RW_AS_FLOAT}},
    [RW_ON_EVENT] = {"string name, Value payload", {RW_AS_STRING, RW_AS_VALUE}},
    [RW_ON_DESTROY] = {"", {RW_AS_VOID}},
    [RW_ON_COLLISION] = {"Node other, Value hit", {RW_AS_NODE, RW_AS_VALUE}}, /* as every touch */
};

/* -1 for a function that is no hook. */
static int hook_of(rw_as_host *host, rw_as_function *function, bool *is_node_first) {
    const char *name = rw_as_function_name(function);
    for (int hook = 0; hook < RW_HOOK_COUNT; hook++) {
        const char *const *names = rw_hook_names[hook];
        *is_node_first = names[1] && strcmp(name, names[1]) == 0 &&
                         rw_as_parameter_type(host->machine, function, 0) == RW_AS_NODE;
        if (*is_node_first || strcmp(name, names[0]) == 0)
            return hook;
    }
    return -1;
}

static bool fits(rw_as_host *host, rw_as_function *function, const struct hook_kind *kind,
                 int first) {
    for (int i = first; i < rw_as_parameter_count(function); i++) {
        rw_as_type type = rw_as_parameter_type(host->machine, function, i);
        if (i - first >= (int)RW_COUNT(kind->types) ||
            kind->types[i - first] != (type == RW_AS_DOUBLE ? RW_AS_FLOAT : type))
            return false;
    }
    return true;
}

bool rw_as_find_hooks(rw_as_host *host, const rw_as_code *code, rw_as_module *module,
                      rw_as_class *type, rw_as_hooks *hooks) {
    *hooks = (rw_as_hooks){0};
    bool is_fine = true;
    rw_as_function *function;
    for (int i = 0; (function = rw_as_function_at(module, type, i)); i++) {
        bool is_node_first;
        int hook = hook_of(host, function, &is_node_first);
        if (hook < 0 || (is_node_first && hooks->functions[hook]))
            continue;
        hooks->functions[hook] = function;
        hooks->present |= 1U << hook;
        hooks->node_first = (hooks->node_first & ~(1U << hook)) | (uint32_t)is_node_first << hook;
        const struct hook_kind *kind = &hook_kinds[hook < RW_ON_COLLISION ? hook : RW_ON_COLLISION];
        if (fits(host, function, kind, is_node_first))
            continue;
        rw_as_fault fault;
        rw_as_function_locate(function, &fault);
        rw_as_tell(host, code, RW_ERROR, (rw_location){fault.file, (uint32_t)fault.line, 0},
                   "the hook %s takes (%s%s), or the first of those", rw_as_function_name(function),
                   is_node_first ? "Node node, " : "", kind->parameters);
        is_fine = false;
    }
    return is_fine;
}

bool rw_as_has_hooks(rw_as_host *host, rw_as_module *module, rw_as_class *type) {
    bool is_node_first;
    rw_as_function *function;
    for (int i = 0; (function = rw_as_function_at(module, type, i)); i++) {
        if (hook_of(host, function, &is_node_first) >= 0)
            return true;
    }
    return false;
}

static bool find_named_class(rw_as_host *host, const rw_as_code *code, const char *name,
                             rw_as_class **type) {
    rw_speller speller = {.typed = name};
    for (int i = 0; (*type = rw_as_class_at(code->module, i)); i++) {
        if (strcmp(rw_as_class_name(*type), name) == 0)
            return true;
        rw_speller_offer(&speller, rw_as_class_name(*type));
    }
    return rw_as_refuse(host, "the script has no class '%.100s'%s", name,
                        rw_speller_hint(&speller));
}

static bool find_implied_class(rw_as_host *host, const rw_as_code *code, rw_as_class **type) {
    char stem[RW_PATH_SIZE];
    rw_path_stem(code->file->path, stem);
    int with_hooks = 0;
    rw_as_class *candidate;
    for (int i = 0; (candidate = rw_as_class_at(code->module, i)); i++) {
        if (rw_same_name(rw_as_class_name(candidate), stem)) {
            *type = candidate;
            return true;
        }
        if (rw_as_class_factory(candidate) && rw_as_has_hooks(host, code->module, candidate)) {
            *type = candidate;
            with_hooks++;
        }
    }
    return with_hooks <= 1 ||
           rw_as_refuse(host, "several classes have hooks: name one as the script's 'class'");
}

bool rw_as_choose_class(rw_as_host *host, const rw_as_code *code, const char *name,
                        rw_as_class **type) {
    *type = NULL;
    if (!*name && (code->file->is_test || rw_as_has_hooks(host, code->module, NULL)))
        return true;
    if (!(*name ? find_named_class(host, code, name, type) : find_implied_class(host, code, type)))
        return false;
    return !*type || rw_as_class_factory(*type) ||
           rw_as_refuse(host, "the class '%s' needs a constructor without parameters",
                        rw_as_class_name(*type));
}

rw_as_function *rw_as_find_function(rw_as_module *module, rw_as_class *type, const char *name,
                                    int count) {
    rw_as_function *found = NULL;
    rw_as_function *function;
    for (int i = 0; *name && (function = rw_as_function_at(module, type, i)); i++) {
        if (strcmp(rw_as_function_name(function), name) == 0 &&
            (!found || rw_as_parameter_count(function) == count))
            found = function;
    }
    return found;
}

rw_as_code *rw_as_code_create(rw_as_host *host, rw_script_file *file) {
    if (!file || !rw_as_open(host))
        return NULL;
    rw_as_code *code = rw_alloc(host->allocator, sizeof *code);
    if (code)
        *code = (rw_as_code){.users = 1, .file = file, .texts.allocator = host->allocator};
    else
        rw_as_tell(host, NULL, RW_ERROR, (rw_location){.file = file->shown}, "out of memory");
    return code;
}

static bool has_sound_hooks(rw_as_host *host, const rw_as_code *code) {
    rw_as_hooks hooks;
    bool is_fine = rw_as_find_hooks(host, code, code->module, NULL, &hooks);
    rw_as_class *type;
    for (int i = 0; (type = rw_as_class_at(code->module, i)); i++) {
        if (rw_as_class_factory(type))
            is_fine &= rw_as_find_hooks(host, code, code->module, type, &hooks);
    }
    return is_fine;
}

void rw_as_code_compile(rw_as_host *host, rw_as_code *code) {
    if (!rw_as_read_sources(host, code))
        return;
    host->guard.compiling = code;
    code->module = rw_as_module_build(host->machine, code->sections.items, code->sections.count);
    host->guard.compiling = NULL;
    if (code->module && !has_sound_hooks(host, code)) {
        rw_as_module_discard(code->module);
        code->module = NULL;
    }
    rw_as_variable global;
    for (int i = 0;
         code->module && rw_as_variable_at(host->machine, code->module, NULL, i, &global); i++)
        code->has_variables |= !global.is_constant;
}

void rw_as_code_release(rw_as_host *host, rw_as_code *code) {
    if (!code || --code->users > 0)
        return;
    rw_as_module_discard(code->module);
    rw_array_free(host->allocator, &code->sections);
    rw_arena_free(&code->texts);
    rw_free(host->allocator, code);
}

rw_as_code *rw_as_file_code(rw_as_host *host, rw_script_file *file) {
    rw_as_code *code = file ? file->code : NULL;
    if (!code && (code = rw_as_code_create(host, file))) {
        file->code = code;
        rw_as_code_compile(host, code);
    }
    return code && code->module ? code : NULL;
}
