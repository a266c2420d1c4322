/* Dear ImGui's containers, layout and drawing. */
#include "editor/gui/gui.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace {

bool enter(const char *name, bool is_open) {
    if (is_open)
        gui_state().scopes.emplace_back(name);
    return is_open;
}

void leave() {
    gui_state().scopes.pop_back();
}

ImVec2 far_corner(rw_area area) {
    return to_imgui({area.corner.x + area.size.x, area.corner.y + area.size.y});
}

} // namespace

void rw_gui_begin_panel(const char *name, rw_area area, rw_panel_style style) {
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                             ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                             ImGuiWindowFlags_NoFocusOnAppearing;
    if (style >= RW_PANEL_BAR)
        flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    if (style == RW_PANEL_BEHIND)
        flags |= ImGuiWindowFlags_NoBackground;
    ImGui::SetNextWindowPos(to_imgui(area.corner));
    ImGui::SetNextWindowSize(to_imgui(area.size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        style >= RW_PANEL_BARE ? ImVec2() : ImGui::GetStyle().WindowPadding);
    ImGui::Begin(name, nullptr, flags);
    ImGui::PopStyleVar(2);
    rw_gui_name_area(name, area);
    enter(name, true);
}

void rw_gui_begin_window(const char *title, rw_vec2 size, bool *is_open) {
    ImGui::SetNextWindowSize(to_imgui(size), ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_FirstUseEver,
                            {0.5F, 0.5F});
    ImGui::Begin(title, is_open, ImGuiWindowFlags_NoCollapse);
    enter(title, true);
}

void rw_gui_end_window() {
    leave();
    ImGui::End();
}

void rw_gui_begin_child(const char *name, rw_vec2 size) {
    ImGui::BeginChild(name, to_imgui(size));
}

void rw_gui_end_child() {
    ImGui::EndChild();
}

bool rw_gui_is_focused() {
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows);
}

bool rw_gui_is_window_hovered() {
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

bool rw_gui_begin_menu_bar() {
    return ImGui::BeginMainMenuBar();
}

void rw_gui_end_menu_bar() {
    ImGui::EndMainMenuBar();
}

bool rw_gui_begin_menu(const char *label, bool is_enabled) {
    bool is_open = ImGui::BeginMenu(label, is_enabled);
    if (!is_open)
        rw_gui_name_item(label);
    return enter(label, is_open);
}

void rw_gui_end_menu() {
    leave();
    ImGui::EndMenu();
}

bool rw_gui_menu_item(const char *label, const char *shortcut, bool is_checked, bool is_enabled) {
    return named(label, ImGui::MenuItem(label, shortcut, is_checked, is_enabled));
}

void rw_gui_open_popup(const char *name) {
    ImGui::OpenPopup(name);
}

bool rw_gui_begin_popup(const char *name) {
    return enter("Menu", ImGui::BeginPopup(name));
}

bool rw_gui_begin_item_menu() {
    return enter("Menu", ImGui::BeginPopupContextItem());
}

bool rw_gui_begin_modal(const char *title) {
    if (!ImGui::IsPopupOpen(title))
        ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ImGui::GetFontSize(), ImGui::GetFontSize()});
    bool is_open = ImGui::BeginPopupModal(
        title, nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return enter(title, is_open);
}

bool rw_gui_begin_combo(const char *label, const char *shown) {
    bool is_open = ImGui::BeginCombo(label, shown, ImGuiComboFlags_HeightLarge);
    if (!is_open)
        rw_gui_name_item(label);
    return enter("Menu", is_open);
}

void rw_gui_end_popup() {
    leave();
    ImGui::EndPopup();
}

void rw_gui_close_popup() {
    ImGui::CloseCurrentPopup();
}

void rw_gui_close_menus() {
    ImGui::ClosePopupsExceptModals();
}

bool rw_gui_is_appearing() {
    return ImGui::IsWindowAppearing();
}

void rw_gui_begin_scope(const char *name) {
    ImGui::PushID(name);
    enter(gui_state().lists_widgets ? name : "", true);
}

void rw_gui_begin_numbered_scope(int64_t number) {
    ImGui::PushID(static_cast<int>(number));
    enter("", true);
}

void rw_gui_end_scope() {
    leave();
    ImGui::PopID();
}

void rw_gui_begin_disabled(bool is_disabled) {
    ImGui::BeginDisabled(is_disabled);
}

void rw_gui_end_disabled() {
    ImGui::EndDisabled();
}

void rw_gui_same_line(double x) {
    ImGui::SameLine(static_cast<float>(x));
}

void rw_gui_next_width(double width) {
    ImGui::SetNextItemWidth(width < 0 ? -FLT_MIN : static_cast<float>(width));
}

void rw_gui_separator() {
    ImGui::Separator();
}

void rw_gui_space(rw_vec2 size) {
    ImGui::Dummy(to_imgui(size));
}

rw_vec2 rw_gui_room() {
    return from_imgui(ImGui::GetContentRegionAvail());
}

rw_vec2 rw_gui_cursor() {
    return from_imgui(ImGui::GetCursorScreenPos());
}

void rw_gui_set_cursor(rw_vec2 place) {
    ImGui::SetCursorScreenPos(to_imgui(place));
}

rw_gui_rows rw_gui_begin_rows(uint32_t count) {
    rw_gui_rows rows = {0, 0, rw_gui_cursor(), std::round(rw_gui_em() * 1.4), 0};
    double hidden = ImGui::GetWindowPos().y - rows.top.y;
    auto row_at = [&](double y) {
        return static_cast<uint32_t>(std::clamp(y / rows.height, 0.0, static_cast<double>(count)));
    };
    rows.first = row_at(hidden);
    rows.end = row_at(hidden + ImGui::GetWindowHeight() + rows.height);
    return rows;
}

bool rw_gui_row(const rw_gui_rows *rows, uint32_t index, const char *name, bool is_selected) {
    rw_gui_set_cursor({rows->top.x, rows->top.y + index * rows->height});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::PushStyleColor(
        ImGuiCol_HeaderHovered,
        ImGui::GetColorU32(is_selected ? ImGuiCol_HeaderActive : ImGuiCol_HeaderHovered));
    bool is_clicked = ImGui::Selectable("##row", is_selected, ImGuiSelectableFlags_DontClosePopups,
                                        to_imgui({rows->width, rows->height}));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    return named(name, is_clicked);
}

void rw_gui_end_rows(const rw_gui_rows *rows, uint32_t count) {
    rw_gui_set_cursor({rows->top.x, rows->top.y + count * rows->height});
    ImGui::Dummy({0, 0});
}

void rw_gui_scroll_to_row(const rw_gui_rows *rows, uint32_t index) {
    double above = rows->top.y + index * rows->height - ImGui::GetWindowPos().y;
    if (above < 0 || above + rows->height > ImGui::GetWindowHeight())
        ImGui::SetScrollY(
            static_cast<float>(ImGui::GetScrollY() + above - ImGui::GetWindowHeight() / 2));
}

void rw_gui_scroll_by(double distance) {
    ImGui::SetScrollY(static_cast<float>(ImGui::GetScrollY() + distance));
}

bool rw_gui_is_scrolled_to_end() {
    return ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - 1;
}

void rw_gui_line(rw_vec2 from, rw_vec2 to, rw_ink ink, double width) {
    ImGui::GetWindowDrawList()->AddLine(to_imgui(from), to_imgui(to), ink,
                                        static_cast<float>(width));
}

void rw_gui_polygon(const rw_vec2 *corners, int count, rw_ink ink) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++)
        list->PathLineTo(to_imgui(corners[i]));
    list->PathFillConvex(ink);
}

void rw_gui_box(rw_area area, rw_ink ink, double width) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (width > 0)
        list->AddRect(to_imgui(area.corner), far_corner(area), ink, 2, 0,
                      static_cast<float>(width));
    else
        list->AddRectFilled(to_imgui(area.corner), far_corner(area), ink, 2);
}

void rw_gui_disc(rw_vec2 centre, double radius, rw_ink ink) {
    ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(centre), static_cast<float>(radius), ink);
}

void rw_gui_write(rw_vec2 corner, rw_ink ink, const char *text) {
    ImGui::GetWindowDrawList()->AddText(to_imgui({std::round(corner.x), std::round(corner.y)}), ink,
                                        text);
}

void rw_gui_picture(uint32_t texture, rw_area area) {
    /* NOLINTNEXTLINE: an ImTextureID is a pointer in some versions, and a number in others */
    auto id = (ImTextureID)(uintptr_t)texture;
    ImGui::GetWindowDrawList()->AddImage(id, to_imgui(area.corner), far_corner(area), {0, 1},
                                         {1, 0});
}

void rw_gui_write_within(rw_area area, rw_ink ink, const char *text) {
    ImGui::GetWindowDrawList()->PushClipRect(to_imgui(area.corner), far_corner(area), true);
    rw_gui_write({area.corner.x, area.corner.y + (area.size.y - rw_gui_em()) / 2}, ink, text);
    ImGui::GetWindowDrawList()->PopClipRect();
}
