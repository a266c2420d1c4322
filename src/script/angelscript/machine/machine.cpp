// Makes the machine, and declares what C offers to scripts.
#include "script/angelscript/machine/machine.hpp"

#include <cstring>
#include <new>
#include <string>
#include <utility>

namespace {

constexpr asPWORD STACK_BYTES = 4 << 20;
constexpr asPWORD DEEPEST_CALLS = 20000;

// The library's allocator is one for the process and takes no user, so this says whose a block is.
thread_local rw_as_machine *active_machine;

void *allocate(size_t size) {
    rw_as_machine *machine = active_machine;
    rw_as_heap *heap = machine ? machine->callbacks.heap : nullptr;
    if (heap && heap->used + size > heap->limit)
        *machine->callbacks.countdown = 0;
    return rw_as_heap_resize(heap, nullptr, size ? size : 1);
}

// Arrays do not survive a null block everywhere, but the library catches what their methods throw.
void *allocate_array(size_t size) {
    rw_as_machine *machine = active_machine;
    if (machine && size > sizeof(CScriptArray) && !machine->is_in_c && asGetActiveContext() &&
        asGetActiveContext()->GetSystemFunction() &&
        !rw_as_heap_admits(machine->callbacks.heap, size)) {
        *machine->callbacks.countdown = 0;
        throw std::bad_alloc();
    }
    return allocate(size);
}

void release(void *block) {
    rw_as_heap_resize(nullptr, block, 0);
}

void complain(const asSMessageInfo *message, void *user) {
    const rw_as_callbacks &callbacks = static_cast<rw_as_machine *>(user)->callbacks;
    rw_diagnostic diagnostic = {message->type == asMSGTYPE_ERROR ? RW_ERROR : RW_WARNING,
                                *message->section ? message->section : nullptr,
                                static_cast<uint32_t>(message->row),
                                static_cast<uint32_t>(message->col), message->message};
    if (message->type != asMSGTYPE_INFORMATION)
        callbacks.complain(callbacks.host, &diagnostic);
}

void fill_arguments(const rw_as_machine::Binding &binding, asIScriptGeneric *generic,
                    rw_as_frame &frame) {
    for (const auto &parameter : binding.parameters) {
        rw_as_place &place = frame.arguments[frame.count];
        place = parameter.is_variable
                    ? binding.machine->place(generic->GetArgTypeId(frame.count), nullptr)
                    : parameter.place;
        place.address = generic->GetAddressOfArg(frame.count++);
        if (parameter.is_reference)
            std::memcpy(&place.address, place.address, sizeof place.address);
    }
}

void call_native(asIScriptGeneric *generic) {
    const auto &binding = *static_cast<rw_as_machine::Binding *>(generic->GetAuxiliary());
    rw_as_machine *machine = binding.machine;
    rw_as_frame frame;
    frame.host = machine->callbacks.host;
    frame.user = binding.user;
    frame.self = generic->GetObject();
    frame.count = 0;
    frame.result = binding.result;
    fill_arguments(binding, generic, frame);
    if (binding.returns_self)
        generic->SetReturnAddress(frame.self);
    else if (frame.result.type != RW_AS_VOID)
        frame.result.address = generic->GetAddressOfReturnLocation();
    if (binding.result_size > 0)
        std::memset(frame.result.address, 0, binding.result_size);
    bool was_in_c = machine->is_in_c;
    machine->is_in_c = true;
    bool is_fine = binding.run(&frame);
    machine->is_in_c = was_in_c;
    if (!is_fine && asGetActiveContext())
        asGetActiveContext()->SetException(machine->callbacks.problem);
}

void describe(rw_as_machine::Binding &binding, asIScriptFunction *function) {
    asDWORD flags = 0;
    for (asUINT i = 0; i < function->GetParamCount(); i++) {
        int id = 0;
        function->GetParam(i, &id, &flags);
        binding.parameters.push_back({binding.machine->place(id < 0 ? 0 : id, nullptr),
                                      (flags & asTM_INOUTREF) != 0, id < 0});
    }
    int id = function->GetReturnTypeId(&flags);
    const asITypeInfo *type = function->GetEngine()->GetTypeInfoById(id);
    binding.result = binding.machine->place(id, nullptr);
    binding.returns_self = (flags & asTM_INOUTREF) != 0;
    if (type && !binding.returns_self)
        binding.result_size = id & asTYPEID_OBJHANDLE ? sizeof(void *) : type->GetSize();
}

int register_native(asIScriptEngine *engine, const std::string &owner, const char *declaration,
                    void *binding) {
    static const std::pair<const char *, asEBehaviours> behaviours[] = {
        {"void construct(", asBEHAVE_CONSTRUCT},
        {"void construct_from_pairs(", asBEHAVE_LIST_CONSTRUCT},
        {"void destruct(", asBEHAVE_DESTRUCT}};
    asSFuncPtr native = asFUNCTION(call_native);
    if (owner.empty() || owner.back() == ':') {
        engine->SetDefaultNamespace(owner.substr(0, owner.find(':')).c_str());
        int id = engine->RegisterGlobalFunction(declaration, native, asCALL_GENERIC, binding);
        engine->SetDefaultNamespace("");
        return id;
    }
    for (const auto &[start, behaviour] : behaviours) {
        if (std::strncmp(declaration, start, std::strlen(start)) == 0)
            return engine->RegisterObjectBehaviour(owner.c_str(), behaviour, declaration, native,
                                                   asCALL_GENERIC, binding);
    }
    return engine->RegisterObjectMethod(owner.c_str(), declaration, native, asCALL_GENERIC,
                                        binding);
}

} // namespace

rw_as_activation::rw_as_activation(asIScriptEngine *engine) : outer(active_machine) {
    active_machine = static_cast<rw_as_machine *>(engine->GetUserData());
    was_in_c = std::exchange(active_machine->is_in_c, false);
}

rw_as_activation::~rw_as_activation() {
    active_machine->is_in_c = was_in_c;
    active_machine = outer;
}

rw_as_place rw_as_machine::place(int id, void *address) const {
    if (id <= asTYPEID_DOUBLE)
        return {static_cast<rw_as_type>(id), id, address};
    const asITypeInfo *type = engine->GetTypeInfoById(id);
    auto declared = reinterpret_cast<asPWORD>(type->GetUserData());
    if (declared)
        return {static_cast<rw_as_type>(declared), id, address};
    if (type->GetFlags() & asOBJ_ENUM)
        return {RW_AS_ENUM, id, address};
    return {id & asTYPEID_TEMPLATE ? RW_AS_ARRAY : RW_AS_OTHER, id, address};
}

const void *rw_as_machine::GetStringConstant(const char *data, asUINT length) {
    return new rw_as_text *(callbacks.make_text(callbacks.host, data, length));
}

int rw_as_machine::ReleaseStringConstant(const void *constant) {
    auto *text = static_cast<rw_as_text *const *>(constant);
    callbacks.release_text(*text);
    delete text;
    return asSUCCESS;
}

int rw_as_machine::GetRawStringData(const void *constant, char *data, asUINT *length) const {
    size_t size = 0;
    const char *bytes = callbacks.text_bytes(*static_cast<rw_as_text *const *>(constant), &size);
    if (length)
        *length = static_cast<asUINT>(size);
    if (data)
        std::memcpy(data, bytes, size);
    return asSUCCESS;
}

rw_as_machine *rw_as_machine_create(const rw_as_callbacks *callbacks) {
    asSetGlobalMemoryFunctions(allocate, release);
    CScriptArray::SetMemoryFunctions(allocate_array, release);
    auto *machine = new (std::nothrow) rw_as_machine;
    asIScriptEngine *engine = machine ? asCreateScriptEngine() : nullptr;
    if (!engine) {
        delete machine;
        return nullptr;
    }
    machine->callbacks = *callbacks;
    machine->engine = engine;
    engine->SetUserData(machine);
    engine->SetMessageCallback(asFUNCTION(complain), machine, asCALL_CDECL);
    engine->SetEngineProperty(asEP_INIT_GLOBAL_VARS_AFTER_BUILD, false);
    engine->SetEngineProperty(asEP_AUTO_GARBAGE_COLLECT, false);
    engine->SetEngineProperty(asEP_DISALLOW_EMPTY_LIST_ELEMENTS, true);
    engine->SetEngineProperty(asEP_MAX_STACK_SIZE, STACK_BYTES);
    engine->SetEngineProperty(asEP_MAX_CALL_STACK_SIZE, DEEPEST_CALLS);
    rw_as_machine_lend_contexts(machine);
    RegisterScriptArray(engine, true);
    rw_as_machine_add_sorting(machine);
    rw_as_declare_type(machine, "string", sizeof(rw_as_text *), RW_AS_STRING);
    engine->RegisterStringFactory("string", machine);
    return machine;
}

void rw_as_machine_destroy(rw_as_machine *machine) {
    if (!machine)
        return;
    asIScriptEngine *engine = machine->engine;
    engine->ClearMessageCallback();
    // The last destructors may ask for contexts, each of which holds on to the engine.
    engine->AddRef();
    while (engine->GetModuleCount() > 0)
        engine->GetModuleByIndex(engine->GetModuleCount() - 1)->Discard();
    engine->GarbageCollect();
    for (asIScriptContext *context : machine->idle_contexts)
        context->Release();
    machine->idle_contexts.clear();
    engine->ShutDownAndRelease();
    engine->Release();
    delete machine;
}

void rw_as_machine_collect(rw_as_machine *machine) {
    rw_as_activation activation(machine->engine);
    machine->engine->GarbageCollect();
}

bool rw_as_declare_type(rw_as_machine *machine, const char *name, size_t size, rw_as_type type) {
    bool is_plain = type != RW_AS_STRING && type != RW_AS_VALUE;
    int id = machine->engine->RegisterObjectType(name, static_cast<int>(size),
                                                 is_plain ? asOBJ_VALUE | asOBJ_POD : +asOBJ_VALUE);
    if (id >= 0)
        machine->engine->GetTypeInfoByName(name)->SetUserData(
            reinterpret_cast<void *>(static_cast<asPWORD>(type)));
    return id >= 0;
}

bool rw_as_declare_field(rw_as_machine *machine, const char *owner, const char *declaration,
                         size_t offset) {
    return machine->engine->RegisterObjectProperty(owner, declaration, static_cast<int>(offset)) >=
           0;
}

bool rw_as_declare_callback(rw_as_machine *machine, const char *declaration) {
    return machine->engine->RegisterFuncdef(declaration) >= 0;
}

bool rw_as_declare_library(rw_as_machine *machine, const char *type, const char *name) {
    std::string declaration = std::string(type) + " " + name;
    // The library tells globals apart by their addresses.
    void *address = &machine->bindings.emplace_back();
    return machine->engine->RegisterObjectType(type, 0, asOBJ_REF | asOBJ_NOHANDLE) >= 0 &&
           machine->engine->RegisterGlobalProperty(declaration.c_str(), address) >= 0;
}

bool rw_as_declare(rw_as_machine *machine, const char *owner, const char *declaration,
                   rw_as_native *run, const void *user) {
    rw_as_machine::Binding &binding = machine->bindings.emplace_back();
    binding.machine = machine;
    binding.run = run;
    binding.user = user;
    int id = register_native(machine->engine, owner, declaration, &binding);
    if (id >= 0)
        describe(binding, machine->engine->GetFunctionById(id));
    return id >= 0;
}

bool rw_as_has_type(rw_as_machine *machine, const char *name) {
    return machine->engine->GetTypeInfoByName(name) != nullptr;
}

rw_as_token rw_as_scan(rw_as_machine *machine, const char *text, size_t size, size_t *length) {
    asUINT taken = 0;
    asETokenClass kind = machine->engine->ParseToken(text, size, &taken);
    *length = taken > 0 ? taken : 1;
    if (kind == asTC_COMMENT || kind == asTC_WHITESPACE)
        return RW_AS_TOKEN_BLANK;
    return kind == asTC_IDENTIFIER ? RW_AS_TOKEN_NAME : RW_AS_TOKEN_OTHER;
}
