/* Has the JIT compile the making of a closure, and the end of a scope whose variables one has
 * captured. LuaJIT leaves both to its interpreter, and with them the whole loop that they are in.
 * Part of lj_record.c; upvalues.h has what the compiled code calls.
 *
 * An open upvalue points at a stack slot, as ever. Compiled code keeps that slot's value elsewhere,
 * which the recorder already allows for when a closure uses it. So only closing needs the value. */

static TRef closure_slot(jit_State *J, BCReg slot) {
    return lj_ir_kint(J, (int32_t)(J->baseslot - 1 - LJ_FR2 + slot));
}

static TRef closure_record_making(jit_State *J, BCReg constant) {
    TRef pt = lj_ir_kgc(J, proto_kgc(J->pt, ~(ptrdiff_t)constant), IRT_PROTO);
    J->needsnap = 1;
    return lj_ir_call(J, IRCALL_lj_closure_make, pt, getcurrf(J), closure_slot(J, 0));
}

/* It closes those that are open now. If another run has more, the interpreter closes the rest. */
static void closure_record_closing(jit_State *J, BCReg first) {
    lj_snap_add(J);
    for (GCobj *open = gcref(J->L->openupval); open; open = gcref(open->gch.nextgc)) {
        ptrdiff_t slot = uvval(gco2uv(open)) - J->L->base;
        if (slot < (ptrdiff_t)first)
            break;
        TRef value = getslot(J, slot);
        if (!LJ_DUALNUM && tref_isinteger(value))
            value = emitir(IRTN(IR_CONV), value, IRCONV_NUM_INT);
        lj_ir_call(J, IRCALL_lj_closure_close, closure_slot(J, (BCReg)slot),
                   emitir(IRT(IR_TMPREF, IRT_PGC), value, IRTMPREF_IN1));
    }
    emitir(IRTGI(IR_EQ), lj_ir_call(J, IRCALL_lj_closure_any_open, closure_slot(J, first)),
           lj_ir_kint(J, 0));
}
