// The library's `sortAsc` and `sortDesc` take quadratic time over numbers, with no statement at
// which a limit could stop them, and trust an opCmp to be consistent. These take their place.
#include "script/angelscript/machine/machine.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <list>
#include <string_view>

namespace {

struct Range {
    CScriptArray *array;
    asUINT start, count;
    bool rises;
};

template <typename Item, typename Less = std::less<Item>>
void sort_items(const Range &range, Less less = {}) {
    Item *first = static_cast<Item *>(range.array->GetBuffer()) + range.start;
    std::stable_sort(first, first + range.count, [&](const Item &a, const Item &b) {
        return range.rises ? less(a, b) : less(b, a);
    });
}

void sort_strings(const Range &range, const rw_as_callbacks &callbacks) {
    auto view = [&](rw_as_text *const *cell) {
        size_t length = 0;
        const char *bytes = callbacks.text_bytes(*cell, &length);
        return std::string_view(bytes, length);
    };
    sort_items<rw_as_text **>(range, [&](auto a, auto b) { return view(a) < view(b); });
}

// A merge of its own copy, so that an opCmp that contradicts itself or changes the array is
// harmless.
void sort_objects(const Range &range, asIScriptEngine *engine, asIScriptFunction *compare) {
    asITypeInfo *type = range.array->GetArrayObjectType()->GetSubType();
    asUINT size = range.array->GetSize();
    void **first = static_cast<void **>(range.array->GetBuffer()) + range.start;
    std::list<void *> objects(first, first + range.count);
    for (void *object : objects)
        engine->AddRefScriptObject(object, type);
    asIScriptContext *context = engine->RequestContext();
    bool has_failed = false;
    objects.sort([&](void *a, void *b) {
        if (!range.rises)
            std::swap(a, b);
        if (has_failed || !a || !b)
            return !a && b;
        context->Prepare(compare);
        context->SetObject(a);
        context->SetArgObject(0, b);
        has_failed = context->Execute() != asEXECUTION_FINISHED;
        return !has_failed && static_cast<int>(context->GetReturnDWord()) < 0;
    });
    if (context->GetState() == asEXECUTION_EXCEPTION)
        asGetActiveContext()->SetException(context->GetExceptionString());
    engine->ReturnContext(context);
    if (range.array->GetSize() == size)
        std::swap_ranges(objects.begin(), objects.end(),
                         static_cast<void **>(range.array->GetBuffer()) + range.start);
    for (void *object : objects)
        engine->ReleaseScriptObject(object, type);
}

void sort_by_method(const Range &range, asIScriptEngine *engine) {
    const asITypeInfo *type = range.array->GetArrayObjectType()->GetSubType();
    for (asUINT i = 0; (type->GetFlags() & asOBJ_SCRIPT_OBJECT) && i < type->GetMethodCount();
         i++) {
        asIScriptFunction *method = type->GetMethodByIndex(i);
        int id = 0;
        if (std::strcmp(method->GetName(), "opCmp") == 0 && method->GetParamCount() == 1 &&
            method->GetReturnTypeId() == asTYPEID_INT32 && method->GetParam(0, &id) >= 0 &&
            engine->GetTypeInfoById(id) == type)
            return sort_objects(range, engine, method);
    }
    asGetActiveContext()->SetException("the items have no opCmp; use sort with a function");
}

void sort_range(const Range &range, const rw_as_machine &machine) {
    switch (machine.place(range.array->GetElementTypeId(), nullptr).type) {
    case RW_AS_INT8:
        return sort_items<int8_t>(range);
    case RW_AS_INT16:
        return sort_items<int16_t>(range);
    case RW_AS_INT32:
    case RW_AS_ENUM:
        return sort_items<int32_t>(range);
    case RW_AS_INT64:
        return sort_items<int64_t>(range);
    case RW_AS_BOOL:
    case RW_AS_UINT8:
        return sort_items<uint8_t>(range);
    case RW_AS_UINT16:
        return sort_items<uint16_t>(range);
    case RW_AS_UINT32:
        return sort_items<uint32_t>(range);
    case RW_AS_UINT64:
        return sort_items<uint64_t>(range);
    case RW_AS_FLOAT:
        return sort_items<float>(range);
    case RW_AS_DOUBLE:
        return sort_items<double>(range);
    case RW_AS_STRING:
        return sort_strings(range, machine.callbacks);
    default:
        return sort_by_method(range, machine.engine);
    }
}

template <bool rises> void sort(asIScriptGeneric *generic) {
    auto *array = static_cast<CScriptArray *>(generic->GetObject());
    const auto &machine = *static_cast<rw_as_machine *>(generic->GetEngine()->GetUserData());
    Range range = {array, 0, array->GetSize(), rises};
    if (generic->GetArgCount() == 2)
        range = {array, generic->GetArgDWord(0), generic->GetArgDWord(1), rises};
    *machine.callbacks.countdown = 0;
    if (range.start > array->GetSize() || range.count > array->GetSize() - range.start)
        asGetActiveContext()->SetException("Index out of bounds");
    else
        sort_range(range, machine);
}

} // namespace

void rw_as_machine_add_sorting(rw_as_machine *machine) {
    for (const char *declaration : {"void sortasc()", "void sortasc(uint start, uint count)"})
        machine->engine->RegisterObjectMethod("array<T>", declaration, asFunctionPtr(&sort<true>),
                                              asCALL_GENERIC);
    for (const char *declaration : {"void sortdesc()", "void sortdesc(uint start, uint count)"})
        machine->engine->RegisterObjectMethod("array<T>", declaration, asFunctionPtr(&sort<false>),
                                              asCALL_GENERIC);
}

// The library cannot take a method back, so the source is made to ask for the new ones.
void rw_as_respell(char *name, size_t length) {
    std::string_view word(name, length);
    if (word == "sortAsc" || word == "sortDesc")
        name[std::strlen("sort")] += 'a' - 'A';
}
