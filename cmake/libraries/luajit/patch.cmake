# Changes the copy of LuaJIT's sources in FOLDER, so that a script has one result on every system,
# whatever the JIT has compiled, and so that the JIT compiles closures.
function(insert_before file anchor text)
  file(READ ${FOLDER}/${file} source)
  string(FIND "${source}" "${anchor}" place)
  if(place EQUAL -1)
    message(FATAL_ERROR "This version of LuaJIT has no '${anchor}' in ${file}")
  endif()
  string(FIND "${source}" "${text}" done)
  if(done EQUAL -1)
    string(REPLACE "${anchor}" "${text}\n${anchor}" source "${source}")
    file(WRITE ${FOLDER}/${file} "${source}")
  endif()
endfunction()

file(GLOB additions ${CMAKE_CURRENT_LIST_DIR}/*.h)
file(COPY ${additions} DESTINATION ${FOLDER})

insert_before(lj_opt_sink.c "/* Sweep instructions and tag" "#include \"sinking.h\"")
insert_before(lj_opt_sink.c "    sink_sweep_ins(J);" "    order_keep(J);")

# A vector is sunk freely, so the heap is told when one becomes a key: see heap.h. To any other
# allocator this is the freeing of nothing.
insert_before(lj_tab.c "  Node *n = hashkey(t, key);\n  if (!tvisnil(&n->val) || t->hmask == 0) {"
              "  if (tviscdata(key)) G(L)->allocf(G(L)->allocd, NULL, (size_t)gcV(key), 0);")

# LuaJIT's hash of an address has hardly any of its low bits, so objects that lie side by side in the
# heap would share a sixty-fourth of a table's slots.
insert_before(lj_tab.h "/* Scramble the bits" "#undef HASH_ROT3\n#define HASH_ROT3 25")

# On Windows it would divide two logarithms.
insert_before(lj_vm.h "#ifdef LUAJIT_NO_LOG2" "#undef LUAJIT_NO_LOG2")

# There `long` has 32 bits, and `tonumber` with a base would stop at those.
insert_before(lib_base.c "    unsigned long ul;" "#define strtoul strtoull\n    long")

# Closures: see closures.h.
insert_before(lj_func.c "void LJ_FASTCALL lj_func_free(" "#include \"upvalues.h\"")
insert_before(lj_record.c "/* -- Record calls to Lua functions" "#include \"closures.h\"")
insert_before(lj_record.c "    setintV(&J->errinfo, (int32_t)op);\n    lj_trace_err_info(J, LJ_TRERR_NYIBC);\n    break;\n  }" [[
    if (op == BC_FNEW) { rc = closure_record_making(J, rc); break; }
    if (op == BC_UCLO) { closure_record_closing(J, ra); break; }]])
insert_before(lj_ircall.h "  _(ANY,\tlj_tab_new1," [[
  _(ANY, lj_closure_make, 4, A, FUNC, CCI_L|CCI_T) \
  _(ANY, lj_closure_close, 3, S, NIL, CCI_L) \
  _(ANY, lj_closure_any_open, 2, S, INT, CCI_L) \]])
insert_before(lj_ircall.h "typedef struct CCallInfo" [[
LJ_FUNC GCfunc *lj_closure_make(lua_State *L, GCproto *pt, GCfuncL *parent, int32_t frame);
LJ_FUNC void lj_closure_close(lua_State *L, int32_t slot, cTValue *value);
LJ_FUNC int32_t lj_closure_any_open(lua_State *L, int32_t slot);]])

# In compiled code an open upvalue's slot is out of date. The collector looks at those again at its
# end, which is never there.
insert_before(lj_gc.c "    gc_marktv(g, uvval(uv));\n    if (uv->closed)"
              "    if (uv->closed || !tvref(g->jit_base))")

# One trace may now see the same upvalue open and closed.
insert_before(lj_opt_mem.c "  if (refa->op1 == refb->op1) {  /* Same function. */"
              "  if (refa->op12 == refb->op12 && refa->o != refb->o) return ALIAS_MAY;")

# Upvalues are closed between a call and the `return` that passes all its results on. So wherever
# compiled code may stop or start, those results count from there already.
insert_before(lj_bc.h "LJ_DATA const uint16_t lj_bc_mode" [[
static LJ_AINLINE const uint32_t *bc_past_closing(const uint32_t *pc)
{
  const uint32_t *next = bc_op(*pc) == BC_UCLO ? pc + 1 + (int)(*pc >> 16) - BCBIAS_J : pc;
  return bc_op(*next) == BC_RETM || bc_op(*next) == BC_CALLMT ? next : pc;
}]])
insert_before(lj_trace.c "  /* Return MULTRES or 0" "  pc = bc_past_closing(pc);")
insert_before(lj_asm.c "    mres = (int32_t)(snap->nslots" "    pc = bc_past_closing(pc);")
insert_before(lj_snap.c "  /* Compute current stack top. */"
              "  if (bc_past_closing(pc) != pc) { L->top = frame + snap->nslots; return pc; }")
insert_before(lj_ffrecord.c "      /* Stitched trace cannot start with"
              "      op = bc_op(*bc_past_closing(frame_pc(J->L->base-1)));")
