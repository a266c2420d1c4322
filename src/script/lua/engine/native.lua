-- The C side, as the FFI sees it. Nothing from here may reach a script: these are raw pointers.

local bridge = require("bridge")
local ffi = require("ffi")

ffi.cdef([[
typedef struct { int32_t index, generation; } rw_node;
typedef struct rw_value {
  uint8_t kind, style, key_kind;
  uint32_t count;
  const char *key, *tag;
  struct rw_value *next;
  union {
    bool boolean; int64_t integer; double number; const char *text; rw_node node;
    struct rw_value *first;
  };
  struct rw_value *last;
  uint32_t key_length, key_start, start, end;
} rw_value;
typedef union {
  bool boolean; const char *text; const rw_value *value;
  struct { double x, y, z, w; };
  struct { int32_t index, generation; };
  struct { const rw_node *items; int32_t count; };
} rw_slot;
typedef struct {
  void *engine, *world, *user, *arena;
  const char *message, *reason;
  int32_t given;
  bool gives_nil;
  rw_slot result, arguments[6];
} rw_call;
typedef struct {
  const char *name; const rw_value *payload; rw_node target; const void *sender; int32_t token;
  bool precedes_pause, outlasts_pause, is_held; double serial, earlier_serial, put_off_serial;
} rw_queued_event;
typedef struct { rw_node node; uint32_t first_task; bool is_running, is_new, is_held; } rw_owner;
typedef struct { const char *path, *shown; int32_t id, hooks; bool is_stopped; } rw_script_file;
typedef struct {
  rw_owner owner;
  const rw_script_file *file;
  int32_t id, place;
  uint8_t stage, chore;
  bool is_due, is_stopped, has_ended, is_gone, has_params, is_active, was_ready, is_changed;
} rw_instance;
typedef struct {
  rw_node node, other, collider, other_collider;
  int32_t stage; bool is_trigger; double point[3], normal[3];
} rw_touch;
typedef struct { int32_t event, task, instance; } rw_delivery;
typedef struct { const void *items; int32_t count; } rw_notices;
typedef struct {
  uint64_t frame;
  double now, unpaused, real_now, real_dt, dt, scale, tick, unticked;
  bool paused;
  uint64_t game_frame;
} rw_time;
typedef struct { double used, limit; bool refused; } rw_lua_memory;
typedef struct {
  int32_t steps, start, stop, count;
  struct { int32_t start, length; } captures[32];
} rw_lua_search;
]])

for name, size in pairs(bridge.sizes) do
  assert(ffi.sizeof(name) == size, name .. " is declared differently in C and in Lua")
end

---@class Native
---@field [string] any the C functions of the bridge, and its constants
local native = {
  host = ffi.cast("void *", bridge.host),
  engine = ffi.cast("void *", bridge.engine),
  call = ffi.cast("rw_call *", bridge.call),
  time = ffi.cast("const rw_time *", bridge.time),
  generations = ffi.cast("const int32_t **", bridge.generations),
  notices = ffi.cast("rw_notices *", bridge.notices),
  tasks = ffi.cast("void *", bridge.tasks),
  memory = ffi.cast("rw_lua_memory *", bridge.memory),
}

for name, entry in pairs(bridge.functions) do
  native[name] = ffi.cast(entry.type, entry.address)
end
for name, number in pairs(bridge.constants) do
  native[name] = number
end

return native
