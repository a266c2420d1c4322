// Runs script code.
#include "script/angelscript/machine/machine.hpp"

#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

namespace {

void set_place(rw_as_fault *fault, const char *file, int line, int column) {
    std::snprintf(fault->file, sizeof fault->file, "%s", file ? file : "");
    fault->line = line;
    fault->column = column;
    fault->callers[0] = '\0';
}

// Appends a context's script functions from a level outward, as far as there is room.
void add_callers(rw_as_fault *fault, asIScriptContext *context, asUINT level) {
    constexpr int most = 12;
    for (int count = 0; context && level < context->GetCallstackSize(); level++) {
        const asIScriptFunction *function = context->GetFunction(level);
        if (!function || function->GetFuncType() != asFUNC_SCRIPT)
            continue;
        size_t length = std::strlen(fault->callers);
        char *end = fault->callers + length;
        size_t room = sizeof fault->callers - length;
        if (count++ == most) {
            std::snprintf(end, room, ", ...");
            return;
        }
        const char *file = nullptr;
        int line = context->GetLineNumber(level, nullptr, &file);
        bool is_nameless = function->GetName()[0] == '$' || !function->GetName()[0];
        std::snprintf(end, room, "%s%s:%d%s%s", length ? ", " : "", file ? file : "", line,
                      is_nameless ? "" : " in ", is_nameless ? "" : function->GetName());
    }
}

void on_statement(asIScriptContext *context, void *user) {
    auto *machine = static_cast<rw_as_machine *>(user);
    const rw_as_callbacks &callbacks = machine->callbacks;
    if (--*callbacks.countdown > 0 || callbacks.look(callbacks.host))
        return;
    if (machine->fault && machine->fault->line == 0) {
        rw_as_machine_locate(machine->fault);
        add_callers(machine->fault, context, 1);
    }
    context->Abort();
}

asIScriptContext *lend(asIScriptEngine *engine, void *user) {
    auto *machine = static_cast<rw_as_machine *>(user);
    if (machine->idle_contexts.empty()) {
        asIScriptContext *context = engine->CreateContext();
        context->SetLineCallback(asFUNCTION(on_statement), machine, asCALL_CDECL);
        return context;
    }
    asIScriptContext *context = machine->idle_contexts.back();
    machine->idle_contexts.pop_back();
    return context;
}

void take_back(asIScriptEngine *, asIScriptContext *context, void *user) {
    if (context->GetState() == asEXECUTION_SUSPENDED)
        context->Abort();
    context->Unprepare();
    static_cast<rw_as_machine *>(user)->idle_contexts.push_back(context);
}

// The arguments of one call, which must last until it has returned.
class Arguments {
  public:
    explicit Arguments(rw_as_machine *owner) : machine(owner) {
    }

    Arguments(const Arguments &) = delete;
    Arguments &operator=(const Arguments &) = delete;

    ~Arguments() {
        for (int i = 0; i < count; i++) {
            if (cells[i].type && cells[i].object)
                machine->engine->ReleaseScriptObject(cells[i].object, cells[i].type);
        }
    }

    bool pass(asIScriptContext *context, const rw_as_job &job) {
        int index = count++;
        Cell &cell = cells[index];
        cell = {};
        int id = 0;
        asDWORD flags = 0;
        unwrap(job.function)->GetParam(index, &id, &flags);
        rw_as_place place = machine->place(id, &cell.object);
        cell.type = id & asTYPEID_MASK_OBJECT ? machine->engine->GetTypeInfoById(id) : nullptr;
        if (cell.type && !(id & asTYPEID_OBJHANDLE) && place.type != RW_AS_OTHER)
            place.address = cell.object = machine->engine->CreateScriptObject(cell.type);
        if (!job.give(job.user, index, place))
            return false;
        if (flags & asTM_INOUTREF)
            context->SetArgAddress(index, place.address);
        else if (cell.type)
            context->SetArgObject(index, cell.object);
        else
            std::memcpy(context->GetAddressOfArg(index), &cell.object,
                        machine->engine->GetSizeOfPrimitiveType(id));
        return true;
    }

  private:
    struct Cell {
        asITypeInfo *type;
        union {
            void *object;
            double room;
        };
    };

    rw_as_machine *machine;
    Cell cells[RW_AS_MAX_ARGUMENTS];
    int count = 0;
};

bool prepare(rw_as_machine *machine, asIScriptContext *context, const rw_as_job &job,
             Arguments &arguments, rw_as_fault *fault) {
    int count = rw_as_parameter_count(job.function);
    const char *problem = nullptr;
    if (count > RW_AS_MAX_ARGUMENTS || context->Prepare(unwrap(job.function)) < 0)
        problem = "the function has too many parameters to be called from outside";
    else if (job.object)
        context->SetObject(job.object);
    for (int i = 0; !problem && i < count; i++)
        problem = arguments.pass(context, job) ? nullptr : machine->callbacks.problem;
    if (problem) {
        rw_as_function_locate(job.function, fault);
        std::snprintf(fault->message, sizeof fault->message, "%s", problem);
    }
    return !problem;
}

void describe_exception(asIScriptContext *context, rw_as_fault *fault) {
    const char *file = nullptr;
    int column = 0;
    int line = context->GetExceptionLineNumber(&column, &file);
    set_place(fault, file, line, column);
    add_callers(fault, context, 1);
    std::snprintf(fault->message, sizeof fault->message, "%s", context->GetExceptionString());
}

void hand_over_result(rw_as_machine *machine, asIScriptContext *context, const rw_as_job &job) {
    asDWORD flags = 0;
    int id = unwrap(job.function)->GetReturnTypeId(&flags);
    void *address =
        flags & asTM_INOUTREF ? context->GetReturnAddress() : context->GetAddressOfReturnValue();
    job.take(job.user, machine->place(id, address));
}

bool execute(rw_as_machine *machine, asIScriptContext *context, const rw_as_job &job) {
    rw_as_activation activation(machine->engine);
    if (job.module)
        return unwrap(job.module)->ResetGlobalVars(context) >= 0;
    int state = context->Execute();
    return state == asEXECUTION_FINISHED || state == asEXECUTION_SUSPENDED;
}

} // namespace

void rw_as_machine_lend_contexts(rw_as_machine *machine) {
    machine->engine->SetContextCallbacks(lend, take_back, machine);
}

bool rw_as_machine_run(rw_as_machine *machine, rw_as_job *job, rw_as_fault *fault) {
    fault->file[0] = fault->message[0] = fault->callers[0] = '\0';
    fault->line = fault->column = 0;
    auto *context = reinterpret_cast<asIScriptContext *>(std::exchange(job->thread, nullptr));
    bool resumes = context != nullptr;
    if (!resumes)
        context = lend(machine->engine, machine);
    asIScriptContext *outer = std::exchange(machine->running, context);
    rw_as_fault *outer_fault = std::exchange(machine->fault, fault);
    Arguments brief(machine);
    // Those of a job that waits go with its context.
    std::unique_ptr<Arguments> lasting;
    if (job->may_wait && !resumes && job->give)
        lasting = std::make_unique<Arguments>(machine);
    bool is_fine = (resumes || job->module ||
                    prepare(machine, context, *job, lasting ? *lasting : brief, fault)) &&
                   execute(machine, context, *job);
    asEContextState state = context->GetState();
    if (state == asEXECUTION_EXCEPTION)
        describe_exception(context, fault);
    else if (state == asEXECUTION_FINISHED && job->take)
        hand_over_result(machine, context, *job);
    if (!is_fine)
        add_callers(fault, outer, 0);
    if (state == asEXECUTION_SUSPENDED && lasting)
        context->SetUserData(lasting.release());
    if (state == asEXECUTION_SUSPENDED)
        job->thread = reinterpret_cast<rw_as_thread *>(context);
    else if (resumes)
        rw_as_thread_drop(machine, reinterpret_cast<rw_as_thread *>(context));
    else
        take_back(machine->engine, context, machine);
    machine->running = outer;
    machine->fault = outer_fault;
    return is_fine;
}

bool rw_as_machine_is_variable(const void *address) {
    asIScriptContext *context = asGetActiveContext();
    for (int i = 0; context && i < context->GetVarCount(); i++) {
        const char *name = nullptr;
        context->GetFunction()->GetVar(i, &name);
        if (name && *name && context->IsVarInScope(i) && context->GetAddressOfVar(i) == address)
            return true;
    }
    return false;
}

bool rw_as_machine_can_suspend(const rw_as_machine *machine) {
    asIScriptContext *context = asGetActiveContext();
    return context && context == machine->running && !context->IsNested();
}

void rw_as_machine_suspend(rw_as_machine *machine) {
    machine->running->Suspend();
}

void rw_as_thread_drop(rw_as_machine *machine, rw_as_thread *thread) {
    if (!thread)
        return;
    auto *context = reinterpret_cast<asIScriptContext *>(thread);
    std::unique_ptr<Arguments> arguments(static_cast<Arguments *>(context->SetUserData(nullptr)));
    take_back(machine->engine, context, machine);
}

void rw_as_machine_locate(rw_as_fault *fault) {
    asIScriptContext *context = asGetActiveContext();
    set_place(fault, "", 0, 0);
    for (asUINT level = 0; context && fault->line <= 0 && level < context->GetCallstackSize();
         level++) {
        const char *file = nullptr;
        int column = 0;
        const asIScriptFunction *function = context->GetFunction(level);
        if (function && function->GetFuncType() == asFUNC_SCRIPT) {
            int line = context->GetLineNumber(level, &column, &file);
            set_place(fault, file, line, column);
        }
    }
}
