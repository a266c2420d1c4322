/* The nodes of a document by their ids and names, where there is no world to ask. */
#ifndef RW_AUTHORING_DOCUMENT_NODE_INDEX_H
#define RW_AUTHORING_DOCUMENT_NODE_INDEX_H

#include "authoring/document/document.h"

typedef struct rw_listed_node {
    rw_piece *record;
    const char *id, *name, *parent_text; /* each may be NULL */
    uint32_t parent;                     /* 0 for the root, and for one that cannot be found */
    const char *inside;                  /* the `/ID` of a parent within that instance; else "" */
} rw_listed_node;

/* Nodes count from 1. */
typedef struct rw_node_index {
    rw_arena arena;
    rw_listed_node *nodes;
    uint32_t count;
    rw_map ids, names;
} rw_node_index;

/* Free the node index even if this fails. */
rw_status rw_node_index_read(rw_node_index *node_index, rw_document *document);
void rw_node_index_free(rw_node_index *node_index);

/* By id, else by name. 0 if there is none, or are several. */
uint32_t rw_node_index_find(const rw_node_index *node_index, const char *text, size_t length);

#endif
