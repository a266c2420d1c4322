// Compiles modules, and looks into them and into what scripts hold.
#include "script/angelscript/machine/machine.hpp"

#include <cstdio>
#include <cstring>
#include <string>

namespace {

constexpr int MOST_LINES = 1000000;

CScriptArray *array_at(rw_as_place place) {
    void *array = place.address;
    if (array && (place.id & asTYPEID_OBJHANDLE))
        std::memcpy(&array, place.address, sizeof array);
    return static_cast<CScriptArray *>(array);
}

} // namespace

const char *rw_as_type_name(rw_as_machine *machine, rw_as_place place) {
    return machine->engine->GetTypeDeclaration(place.id);
}

const char *rw_as_enum_option(rw_as_machine *machine, rw_as_place place, int index, int *number) {
    return machine->engine->GetTypeInfoById(place.id)->GetEnumValueByIndex(index, number);
}

size_t rw_as_array_size(rw_as_place array) {
    return array_at(array) ? array_at(array)->GetSize() : 0;
}

bool rw_as_array_resize(rw_as_machine *machine, rw_as_place array, size_t size) {
    if (!array_at(array)) {
        CScriptArray *made = CScriptArray::Create(machine->engine->GetTypeInfoById(array.id));
        std::memcpy(array.address, &made, sizeof made);
    }
    if (array_at(array))
        array_at(array)->Resize(static_cast<asUINT>(size));
    return rw_as_array_size(array) == size;
}

rw_as_place rw_as_array_item(rw_as_machine *machine, rw_as_place array, size_t index) {
    void *item =
        index < rw_as_array_size(array) ? array_at(array)->At(static_cast<asUINT>(index)) : nullptr;
    return machine->place(machine->engine->GetTypeInfoById(array.id)->GetSubTypeId(), item);
}

void rw_as_next_pair(rw_as_machine *machine, char **cursor, rw_as_place *key, rw_as_place *value) {
    char *at = *cursor + (4 - reinterpret_cast<uintptr_t>(*cursor) % 4) % 4;
    *key = {RW_AS_STRING, 0, at};
    at += sizeof(rw_as_text *);
    int id = 0;
    std::memcpy(&id, at, sizeof id);
    // The library gives a null the room of a pointer, but none when it destroys the list.
    const int as_wide = sizeof(void *) == sizeof(int64_t) ? asTYPEID_INT64 : asTYPEID_INT32;
    if (id == asTYPEID_VOID)
        std::memcpy(at, &as_wide, sizeof as_wide);
    at += sizeof id;
    *value = machine->place(id, at);
    const asITypeInfo *type =
        id & asTYPEID_MASK_OBJECT ? machine->engine->GetTypeInfoById(id) : nullptr;
    if (type && (type->GetFlags() & asOBJ_VALUE)) {
        at += type->GetSize();
    } else if (type || id == asTYPEID_VOID) {
        value->id |= type ? asTYPEID_OBJHANDLE : 0;
        at += sizeof(void *);
    } else {
        at += machine->engine->GetSizeOfPrimitiveType(id);
    }
    *cursor = at;
}

rw_as_module *rw_as_module_build(rw_as_machine *machine, const rw_as_section *sections,
                                 size_t count) {
    std::string name = std::to_string(machine->modules_built++);
    asIScriptModule *module = machine->engine->GetModule(name.c_str(), asGM_CREATE_IF_NOT_EXISTS);
    for (size_t i = 0; i < count; i++)
        module->AddScriptSection(sections[i].name, sections[i].text, sections[i].length);
    // The library refuses a module with nothing in it, such as a file that is yet to be written.
    module->AddScriptSection("", "enum __rw_content {}");
    if (module->Build() >= 0)
        return reinterpret_cast<rw_as_module *>(module);
    module->Discard();
    return nullptr;
}

void rw_as_module_discard(rw_as_module *module) {
    if (module)
        unwrap(module)->Discard();
}

rw_as_class *rw_as_class_at(rw_as_module *module, int index) {
    return reinterpret_cast<rw_as_class *>(unwrap(module)->GetObjectTypeByIndex(index));
}

const char *rw_as_class_name(rw_as_class *type) {
    return unwrap(type)->GetName();
}

rw_as_function *rw_as_class_factory(rw_as_class *type) {
    for (asUINT i = 0; i < unwrap(type)->GetFactoryCount(); i++) {
        asIScriptFunction *factory = unwrap(type)->GetFactoryByIndex(i);
        if (factory->GetParamCount() == 0 && !(unwrap(type)->GetFlags() & asOBJ_ABSTRACT))
            return reinterpret_cast<rw_as_function *>(factory);
    }
    return nullptr;
}

rw_as_function *rw_as_function_at(rw_as_module *module, rw_as_class *type, int index) {
    return reinterpret_cast<rw_as_function *>(type ? unwrap(type)->GetMethodByIndex(index, false)
                                                   : unwrap(module)->GetFunctionByIndex(index));
}

const char *rw_as_function_name(rw_as_function *function) {
    const asIScriptFunction *own = unwrap(function);
    bool is_hidden = own->IsPrivate() || own->IsProtected() ||
                     (!own->GetObjectType() && *own->GetNamespace() != '\0');
    return is_hidden ? "" : own->GetName();
}

int rw_as_parameter_count(rw_as_function *function) {
    return static_cast<int>(unwrap(function)->GetParamCount());
}

rw_as_type rw_as_parameter_type(rw_as_machine *machine, rw_as_function *function, int index) {
    int id = 0;
    unwrap(function)->GetParam(index, &id);
    return machine->place(id, nullptr).type;
}

void rw_as_function_locate(rw_as_function *function, rw_as_fault *fault) {
    const asIScriptFunction *own = unwrap(function);
    if (own->GetFuncType() == asFUNC_DELEGATE)
        own = own->GetDelegateFunction();
    const char *file = own->GetScriptSectionName();
    std::snprintf(fault->file, sizeof fault->file, "%s", file ? file : "");
    fault->line = 0;
    fault->column = 0;
    for (int line = 1; file && fault->line == 0 && line < MOST_LINES; line++)
        fault->line = own->FindNextLineWithCode(line) > 0 ? line : 0;
}

void rw_as_function_retain(rw_as_function *function) {
    unwrap(function)->AddRef();
}

void rw_as_function_release(rw_as_function *function) {
    if (function)
        unwrap(function)->Release();
}

void rw_as_object_retain(rw_as_object *object) {
    unwrap(object)->AddRef();
}

void rw_as_object_release(rw_as_object *object) {
    if (!object)
        return;
    rw_as_activation activation(unwrap(object)->GetEngine());
    unwrap(object)->Release();
}

bool rw_as_variable_at(rw_as_machine *machine, rw_as_module *module, rw_as_object *object,
                       int index, rw_as_variable *variable) {
    int id = 0;
    *variable = {};
    if (object) {
        bool is_private = false;
        bool is_protected = false;
        if (unwrap(object)->GetObjectType()->GetProperty(index, &variable->name, &id, &is_private,
                                                         &is_protected) < 0)
            return false;
        variable->place = machine->place(id, unwrap(object)->GetAddressOfProperty(index));
        variable->is_public = !is_private && !is_protected;
        return true;
    }
    const char *space = "";
    if (static_cast<asUINT>(index) >= unwrap(module)->GetGlobalVarCount())
        return false;
    unwrap(module)->GetGlobalVar(index, &variable->name, &space, &id, &variable->is_constant);
    variable->place = machine->place(id, unwrap(module)->GetAddressOfGlobalVar(index));
    variable->is_public = *space == '\0';
    return true;
}
