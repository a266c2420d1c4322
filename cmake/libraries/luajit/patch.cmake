# Changes the copy of LuaJIT's sources in FOLDER, so that a script has one result on every system,
# whatever the JIT has compiled.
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

# The order of `pairs` goes by when objects were allocated, and the JIT puts an allocation off for as
# long as it can. So a table is allocated where the script makes it.
insert_before(lj_opt_sink.c "    case IR_BASE:" "    case IR_TNEW: case IR_TDUP: irt_setmark(ir->t); break;")

# Vectors are too many for that, so the heap is told when one becomes a key: see heap.h. To any other
# allocator this is the freeing of nothing.
insert_before(lj_tab.c "  Node *n = hashkey(t, key);\n  if (!tvisnil(&n->val) || t->hmask == 0) {"
              "  if (tviscdata(key)) G(L)->allocf(G(L)->allocd, NULL, (size_t)gcV(key), 0);")

# On Windows it would divide two logarithms.
insert_before(lj_vm.h "#ifdef LUAJIT_NO_LOG2" "#undef LUAJIT_NO_LOG2")
