// What the adapter's files share.
#ifndef RW_SCRIPT_ANGELSCRIPT_MACHINE_MACHINE_HPP
#define RW_SCRIPT_ANGELSCRIPT_MACHINE_MACHINE_HPP

#include "script/angelscript/machine/machine.h"

#include <angelscript.h>
#include <deque>
#include <scriptarray.h>
#include <vector>

using namespace AngelScript;

struct rw_as_machine final : asIStringFactory {
    // A native function, with what each call would otherwise look up again.
    struct Binding {
        rw_as_machine *machine;
        rw_as_native *run;
        const void *user;
        struct Parameter {
            rw_as_place place;
            bool is_reference, is_variable;
        };
        std::vector<Parameter> parameters;
        rw_as_place result;
        size_t result_size;
        bool returns_self;
    };

    rw_as_callbacks callbacks{};
    asIScriptEngine *engine = nullptr;
    std::deque<Binding> bindings;
    std::vector<asIScriptContext *> idle_contexts;
    asIScriptContext *running = nullptr; // that of the innermost job
    rw_as_fault *fault = nullptr;        // likewise
    bool is_in_c = true;                 // where nothing may be thrown
    unsigned modules_built = 0;

    rw_as_place place(int id, void *address) const;

    const void *GetStringConstant(const char *data, asUINT length) override;
    int ReleaseStringConstant(const void *constant) override;
    int GetRawStringData(const void *constant, char *data, asUINT *length) const override;
};

// Spans what may run script code, whose memory then counts against that machine's limit.
class rw_as_activation {
  public:
    explicit rw_as_activation(asIScriptEngine *engine);
    rw_as_activation(const rw_as_activation &) = delete;
    rw_as_activation &operator=(const rw_as_activation &) = delete;
    ~rw_as_activation();

  private:
    rw_as_machine *outer;
    bool was_in_c;
};

// The C interface's handles are the library's own objects.
inline asIScriptModule *unwrap(rw_as_module *module) {
    return reinterpret_cast<asIScriptModule *>(module);
}

inline asITypeInfo *unwrap(rw_as_class *type) {
    return reinterpret_cast<asITypeInfo *>(type);
}

inline asIScriptObject *unwrap(rw_as_object *object) {
    return reinterpret_cast<asIScriptObject *>(object);
}

inline asIScriptFunction *unwrap(rw_as_function *function) {
    return reinterpret_cast<asIScriptFunction *>(function);
}

// Gives the library contexts that keep to the limits, also for its own use.
void rw_as_machine_lend_contexts(rw_as_machine *machine);

void rw_as_machine_add_sorting(rw_as_machine *machine);

#endif
