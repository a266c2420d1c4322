/* What the files of the Dear ImGui adapter share. */
#ifndef RW_EDITOR_GUI_GUI_HPP
#define RW_EDITOR_GUI_GUI_HPP

#include "editor/gui/gui.h"

#include <imgui.h>

#include <map>
#include <string>
#include <vector>

struct Typing {
    std::string first, text;
    int frame; /* in which its field was last shown */
};

/* It hangs from ImGui's own context. */
struct GuiState {
    SDL_Window *window = nullptr;
    const void *font = nullptr;
    size_t font_size = 0;

    /* As of the last event that was handled. SDL's own state is ahead of that. */
    ImVec2 mouse{-FLT_MAX, -FLT_MAX};
    bool buttons[RW_GUI_BUTTONS] = {};
    unsigned modifiers = 0;
    unsigned clicks = 0; /* of the last press. A slow frame would hide a double click from ImGui. */

    bool lists_widgets = false;
    std::string widgets;
    std::vector<std::string> scopes;

    /* Tab opens the next field before the last one has been shown to have ended. */
    std::map<ImGuiID, Typing> typings;
    std::string entered;
};

inline GuiState &gui_state() {
    return *static_cast<GuiState *>(ImGui::GetIO().UserData);
}

inline ImVec2 to_imgui(rw_vec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

inline rw_vec2 from_imgui(ImVec2 vector) {
    return {vector.x, vector.y};
}

/* Names the last item by its label, and passes on what it gave. */
inline bool named(const char *label, bool result) {
    rw_gui_name_item(label);
    return result;
}

#endif
