/* Dear ImGui's widgets. */
#include "editor/gui/gui.hpp"

#include <imgui_internal.h>

#include <cmath>
#include <cstring>

void rw_gui_text(rw_ink ink, const char *text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ink), "%s", text);
}

void rw_gui_paragraph(rw_ink ink, const char *text, double width) {
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + static_cast<float>(width) : 0);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ink), "%s", text);
    ImGui::PopTextWrapPos();
}

void rw_gui_label(rw_ink ink, const char *text, double width) {
    ImVec2 corner = ImGui::GetCursorScreenPos();
    ImVec2 size = {static_cast<float>(width), ImGui::GetFrameHeight()};
    ImGui::InvisibleButton(text, size, ImGuiButtonFlags_MouseButtonRight);
    ImVec2 end = {corner.x + size.x, corner.y + size.y};
    corner.y += ImGui::GetStyle().FramePadding.y;
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), corner, end, end.x, end.x, text,
                              text + std::strlen(text), nullptr);
    ImGui::PopStyleColor();
    rw_gui_name_item("##label");
}

bool rw_gui_button(const char *label, double width) {
    return named(label,
                 ImGui::Button(label, {width < 0 ? -FLT_MIN : static_cast<float>(width), 0}));
}

bool rw_gui_flat_button(const char *label) {
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    bool is_clicked = rw_gui_button(label, 0);
    ImGui::PopStyleColor();
    return is_clicked;
}

bool rw_gui_toggle(const char *label, bool is_on) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(is_on ? ImGuiCol_HeaderActive : ImGuiCol_Button));
    ImGui::PushStyleColor(
        ImGuiCol_ButtonHovered,
        ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    bool is_clicked = rw_gui_button(label, 0);
    ImGui::PopStyleColor(2);
    return is_clicked;
}

bool rw_gui_choice(const char *label, bool is_selected) {
    return named(label, ImGui::Selectable(label, is_selected));
}

bool rw_gui_header(const char *label) {
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetStyleColorVec4(ImGuiCol_TitleBgActive));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, ImGui::GetStyleColorVec4(ImGuiCol_Button));
    bool is_open = ImGui::CollapsingHeader(label, ImGuiTreeNodeFlags_DefaultOpen |
                                                      ImGuiTreeNodeFlags_AllowItemOverlap);
    ImGui::PopStyleColor(2);
    return named("##header", is_open);
}

bool rw_gui_checkbox(const char *label, bool *value, bool is_mixed) {
    ImGui::PushItemFlag(ImGuiItemFlags_MixedValue, is_mixed);
    bool has_changed = ImGui::Checkbox(label, value);
    ImGui::PopItemFlag();
    return named(label, has_changed);
}

bool rw_gui_color_picker(const char *label, rw_color *color) {
    float parts[] = {color->r, color->g, color->b, color->a};
    bool has_changed =
        ImGui::ColorPicker4(label, parts,
                            ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar |
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoOptions);
    *color = {parts[0], parts[1], parts[2], parts[3]};
    return named(label, has_changed);
}

bool rw_gui_swatch(const char *label, rw_color color, bool is_selected) {
    bool is_clicked =
        ImGui::ColorButton(label, {color.r, color.g, color.b, color.a},
                           ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip |
                               ImGuiColorEditFlags_NoDragDrop);
    if (is_selected)
        rw_gui_box(rw_gui_item_area(), RW_INK_ACCENT, 2);
    return named(label, is_clicked);
}

void rw_gui_progress(double share, double width) {
    ImGui::ProgressBar(static_cast<float>(std::fmax(share, 0)), {static_cast<float>(width), 0},
                       share < 0 ? "" : nullptr);
}

void rw_gui_surface(const char *name, rw_area area) {
    rw_gui_set_cursor(area.corner);
    ImGui::InvisibleButton(name, to_imgui({std::fmax(area.size.x, 1), std::fmax(area.size.y, 1)}),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    rw_gui_name_item(name);
}

double rw_gui_splitter(const char *name, rw_area area) {
    bool is_upright = area.size.y > area.size.x;
    rw_gui_surface(name, area);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        rw_gui_box(area, RW_INK_ACCENT, 0);
    }
    ImVec2 mouse = ImGui::GetMousePos();
    double offset = is_upright ? mouse.x - area.corner.x - area.size.x / 2
                               : mouse.y - area.corner.y - area.size.y / 2;
    return ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1) ? offset : 0;
}

rw_area rw_gui_item_area() {
    return {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectSize())};
}

bool rw_gui_is_hovered() {
    return ImGui::IsItemHovered();
}

bool rw_gui_is_active() {
    return ImGui::IsItemActive();
}

void rw_gui_tooltip(const char *text) {
    if (!text || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyMouseDown() || ImGui::GetCurrentContext()->HoveredIdTimer < 0.5F)
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    rw_gui_paragraph(RW_INK_TEXT, text, 26 * rw_gui_em());
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

bool rw_gui_drag_from(const char *kind, const char *caption) {
    if (!ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers))
        return false;
    ImGui::SetDragDropPayload(kind, nullptr, 0);
    ImGui::TextUnformatted(caption);
    ImGui::EndDragDropSource();
    return true;
}

rw_gui_drop rw_gui_drop_on(const char *kind, bool is_outlined) {
    if (!ImGui::BeginDragDropTarget())
        return RW_DROP_NONE;
    const ImGuiPayload *payload = ImGui::AcceptDragDropPayload(
        kind, ImGuiDragDropFlags_AcceptBeforeDelivery |
                  (is_outlined ? 0 : ImGuiDragDropFlags_AcceptNoDrawDefaultRect));
    ImGui::EndDragDropTarget();
    if (!payload)
        return RW_DROP_NONE;
    return payload->IsDelivery() ? RW_DROP_DONE : RW_DROP_OVER;
}

bool rw_gui_is_dragging() {
    return ImGui::GetDragDropPayload() != nullptr;
}
