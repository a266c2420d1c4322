std = "luajit"
max_line_length = 100

-- What a game's script finds around it, and what it may define.
stds.rowan = {
    globals = {
        "defaults",
        "on_ready", "on_update", "on_fixed_update", "on_late_update", "on_event", "on_destroy",
        "on_collision_enter", "on_collision_stay", "on_collision_exit",
        "on_trigger_enter", "on_trigger_stay", "on_trigger_exit",
        "start", "update", "fixedUpdate", "lateUpdate",
        "onCollisionEnter", "onCollisionStay", "onCollisionExit",
        "onTriggerEnter", "onTriggerStay", "onTriggerExit",
        -- These have fields that a script writes.
        "self", "params", "scene", "game", "time",
    },
    read_globals = {
        "vec2", "vec3", "quat", "distance",
        "spawn", "destroy", "find_tagged", "findTagged",
        "save", "timer", "wait", "events", "input", "window",
        "raycast", "overlap", "raycast2d", "overlap2d",
        "terrain", "tilemap", "vfx", "anim", "audio", "net",
    },
}

local game_script = {
    std = "luajit+rowan",
    not_globals = {"os", "io", "ffi", "jit", "debug", "load", "getfenv", "setfenv"},
    -- Other scripts and widgets call a script's global functions by name.
    allow_defined_top = true,
    ignore = {"131"},
    -- A hook is given its arguments whether it needs them or not.
    unused_args = false,
}

files["examples"] = game_script
files["examples/*/tools"] = {
    std = "luajit",
    read_globals = {"os", "io"},
    allow_defined_top = false,
}
files["templates"] = game_script
files["tests"] = game_script
files["bench"] = game_script
