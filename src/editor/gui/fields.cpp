/* Dear ImGui's widgets that can be typed into. */
#include "editor/gui/gui.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cmath>

namespace {

/* Null unless the field was being typed into in the last frame. */
Typing *find_typing(ImGuiID id) {
    auto &typings = gui_state().typings;
    auto found = typings.find(id);
    if (found == typings.end() || found->second.frame + 1 < ImGui::GetFrameCount())
        return nullptr;
    found->second.frame = ImGui::GetFrameCount();
    return &found->second;
}

void begin_typing(ImGuiID id, const std::string &first, const std::string &text) {
    gui_state().typings[id] = {first, text, ImGui::GetFrameCount()};
}

/* Gives the text, unless it is as it began. */
const char *end_typing(ImGuiID id, const Typing &typing) {
    GuiState &state = gui_state();
    bool has_changed = typing.text != typing.first;
    if (has_changed)
        state.entered = typing.text;
    state.typings.erase(id);
    return has_changed ? state.entered.c_str() : nullptr;
}

/* ImGui's own field for a number drops a comma, and reads only as far as an operator. So once that
 * has opened, a field for any text takes its place. */
template <typename Drag>
bool show_number(const char *label, double *value, const char **typed, Drag drag) {
    ImGuiID id = ImGui::GetID(label);
    Typing *typing = find_typing(id);
    double dragged = *value;
    bool is_dragged = false;
    if (typing && ImGui::TempInputIsActive(id))
        ImGui::InputText(label, &typing->text, ImGuiInputTextFlags_AutoSelectAll);
    else
        is_dragged = drag(&dragged) && !ImGui::TempInputIsActive(id);
    *typed = typing && !ImGui::TempInputIsActive(id) ? end_typing(id, *typing) : nullptr;
    if (!typing && ImGui::TempInputIsActive(id)) {
        const char *first = ImGui::GetInputTextState(id)->InitialTextA.Data;
        begin_typing(id, first, first);
    }
    *value = is_dragged ? dragged : *value;
    return named(label, is_dragged);
}

} // namespace

bool rw_gui_number(const char *label, double *value, double speed, int decimals, bool is_mixed,
                   const char **typed) {
    bool is_dragged = ImGui::GetActiveID() == ImGui::GetID(label) &&
                      ImGui::IsMouseDragging(ImGuiMouseButton_Left, 0.5F);
    std::string format = std::fabs(*value) < 1000 ? "%.6g" : "%.10g";
    if (is_dragged)
        format = "%." + std::to_string(decimals) + "f";
    else if (is_mixed)
        format = "—";
    return show_number(label, value, typed, [&](double *number) {
        return ImGui::DragScalar(label, ImGuiDataType_Double, number, static_cast<float>(speed),
                                 nullptr, nullptr, format.c_str(),
                                 is_dragged ? 0 : ImGuiSliderFlags_NoRoundToFormat);
    });
}

bool rw_gui_slider(const char *label, double *value, double least, double most,
                   const char **typed) {
    return show_number(label, value, typed, [&](double *number) {
        return ImGui::SliderScalar(label, ImGuiDataType_Double, number, &least, &most, "%.2f",
                                   ImGuiSliderFlags_Logarithmic);
    });
}

const char *rw_gui_field(const char *label, const char *text, const char *hint) {
    ImGuiID id = ImGui::GetID(label);
    Typing *typing = find_typing(id);
    std::string shown = text;
    ImGui::InputTextWithHint(label, hint, typing ? &typing->text : &shown,
                             ImGuiInputTextFlags_AutoSelectAll);
    rw_gui_name_item(label);
    if (!typing && ImGui::IsItemActive())
        begin_typing(id, text, shown);
    return typing && !ImGui::IsItemActive() ? end_typing(id, *typing) : nullptr;
}

bool rw_gui_live_field(const char *label, char *text, size_t size, const char *hint) {
    bool was_active = ImGui::GetActiveID() == ImGui::GetID(label);
    ImGui::InputTextWithHint(label, hint, text, size, ImGuiInputTextFlags_AutoSelectAll);
#if IMGUI_VERSION_NUM < 18700
    bool is_entered =
        ImGui::IsKeyPressedMap(ImGuiKey_Enter) || ImGui::IsKeyPressedMap(ImGuiKey_KeyPadEnter);
#else
    bool is_entered =
        ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter);
#endif
    return named(label, was_active && is_entered);
}

void rw_gui_focus_next() {
    ImGui::SetKeyboardFocusHere();
}

void rw_gui_end_typing() {
    ImGui::ClearActiveID();
}
