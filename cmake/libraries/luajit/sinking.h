/* The order of `pairs` goes by when objects were allocated. The JIT *sinks* a short-lived table: it
 * allocates one only if compiled code is left while the table is in use. This keeps that from
 * showing. Part of lj_opt_sink.c, where a marked allocation is one that is not sunk. */

static int order_is_table(const IRIns *ir) {
    return ir->o == IR_TNEW || ir->o == IR_TDUP;
}

static int order_is_sunk(jit_State *J, IRRef ref) {
    return !irref_isk(ref) && order_is_table(IR(ref)) && !irt_ismarked(IR(ref)->t);
}

/* Whether it gives an object its place in the order. A vector gets one as it becomes a key. */
static int order_is_placing(jit_State *J, const IRIns *ir) {
    if (ir->o == IR_NEWREF)
        return irt_iscdata(IR(ir->op2)->t);
    return ir->o == IR_CALLA || (order_is_table(ir) && irt_ismarked(ir->t));
}

/* Marks a sunk table, and says so, if a younger object gets its place before `end`. */
static int order_mark_if_overtaken(jit_State *J, IRRef table, IRRef end) {
    if (!order_is_sunk(J, table))
        return 0;
    for (IRRef ref = table + 1; ref < end; ref++) {
        if (order_is_placing(J, IR(ref))) {
            irt_setmark(IR(table)->t);
            return 1;
        }
    }
    return 0;
}

static int order_mark_overtaken(jit_State *J) {
    int has_marked = 0;
    for (SnapShot *snap = J->cur.snap; snap < J->cur.snap + J->cur.nsnap; snap++) {
        const SnapEntry *map = &J->cur.snapmap[snap->mapofs];
        for (MSize i = 0; i < snap->nent; i++)
            has_marked |= order_mark_if_overtaken(J, snap_ref(map[i]), snap->ref);
    }
    for (IRIns *phi = IR(J->cur.nins - 1); phi->o == IR_PHI; phi--)
        has_marked |= order_mark_if_overtaken(J, phi->op2, J->cur.nins);
    return has_marked;
}

/* A table that the last round of a loop has made is as old as its instruction in the loop says, and
 * is younger than one from before the loop. */
static IRRef order_age(jit_State *J, const SnapShot *snap, IRRef table) {
    if (!J->loopref || snap->ref < J->loopref)
        return table;
    if (table > J->loopref)
        return table + J->cur.nins;
    for (IRIns *phi = IR(J->cur.nins - 1); phi->o == IR_PHI; phi--) {
        if (phi->op1 == table)
            return phi->op2;
    }
    return table;
}

/* Sunk tables are allocated in the order of a snapshot's entries, so the oldest is put first. */
static void order_sort_snapshot(jit_State *J, const SnapShot *snap) {
    SnapEntry *map = &J->cur.snapmap[snap->mapofs];
    for (MSize i = 0; i < snap->nent; i++) {
        for (MSize j = i + 1; j < snap->nent && order_is_sunk(J, snap_ref(map[i])); j++) {
            SnapEntry later = map[j];
            if (order_is_sunk(J, snap_ref(later)) &&
                order_age(J, snap, snap_ref(later)) < order_age(J, snap, snap_ref(map[i]))) {
                map[j] = map[i];
                map[i] = later;
            }
        }
    }
}

static void order_keep(jit_State *J) {
    while (order_mark_overtaken(J)) {
        if (J->loopref)
            sink_remark_phi(J);
    }
    for (SnapShot *snap = J->cur.snap; snap < J->cur.snap + J->cur.nsnap; snap++)
        order_sort_snapshot(J, snap);
}
