/* What compiled code calls to make a closure and to close upvalues: see closures.h. A slot counts
 * from the base of the trace. Part of lj_func.c. */
#include "lj_ircall.h"

/* Compiled code steps the collector by itself, and keeps no base in the thread. */
GCfunc *lj_closure_make(lua_State *L, GCproto *pt, GCfuncL *parent, int32_t frame) {
    GCfunc *made = func_newL(L, pt, tabref(parent->env));
    for (MSize i = 0; i < pt->sizeuv; i++) {
        uint32_t place = proto_uv(pt)[i];
        if (!(place & PROTO_UV_LOCAL)) {
            setgcrefr(made->l.uvptr[i], parent->uvptr[place]);
            continue;
        }
        GCupval *upvalue = func_finduv(L, tvref(G(L)->jit_base) + frame + (place & 0xff));
        upvalue->immutable = (place & PROTO_UV_IMMUTABLE) != 0;
        upvalue->dhash = (uint32_t)(uintptr_t)mref(parent->pc, char) ^ (place << 24);
        setgcref(made->l.uvptr[i], obj2gco(upvalue));
    }
    made->l.nupvalues = (uint8_t)pt->sizeuv;
    return made;
}

/* Does nothing unless that slot has the thread's highest open upvalue. */
void lj_closure_close(lua_State *L, int32_t slot, cTValue *value) {
    GCobj *highest = gcref(L->openupval);
    if (!highest || uvval(&highest->uv) != tvref(G(L)->jit_base) + slot)
        return;
    setgcrefr(L->openupval, highest->uv.nextgc);
    if (isdead(G(L), highest)) {
        lj_func_freeuv(G(L), &highest->uv);
        return;
    }
    setmref(highest->uv.v, value);
    unlinkuv(G(L), &highest->uv);
    lj_gc_closeuv(G(L), &highest->uv);
}

int32_t lj_closure_any_open(lua_State *L, int32_t slot) {
    GCobj *highest = gcref(L->openupval);
    return highest && uvval(&highest->uv) >= tvref(G(L)->jit_base) + slot;
}
