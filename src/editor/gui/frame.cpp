/* Dear ImGui's context, look, input and frame. */
#include "editor/gui/gui.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <cmath>
#include <cstring>
#include <string_view>

namespace {

constexpr float font_height = 15;

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    return 31 * hash + std::hash<std::string_view>()({static_cast<const char *>(bytes), size});
}

ImVec4 grey(int level, float alpha = 1) {
    auto part = [level](int tint) { return static_cast<float>(level + tint) / 255; };
    return {part(0), part(3), part(9), alpha};
}

ImVec4 accent(float alpha) {
    ImVec4 color = ImGui::ColorConvertU32ToFloat4(RW_INK_ACCENT);
    color.w = alpha;
    return color;
}

void set_colors(ImVec4 *colors) {
    const std::pair<ImGuiCol, ImVec4> chosen[] = {
        {ImGuiCol_Text, ImGui::ColorConvertU32ToFloat4(RW_INK_TEXT)},
        {ImGuiCol_TextDisabled, ImGui::ColorConvertU32ToFloat4(RW_INK_DIM)},
        {ImGuiCol_WindowBg, grey(36)},
        {ImGuiCol_PopupBg, grey(44)},
        {ImGuiCol_MenuBarBg, grey(26)},
        {ImGuiCol_Border, grey(70)},
        {ImGuiCol_Separator, grey(58)},
        {ImGuiCol_TitleBg, grey(26)},
        {ImGuiCol_TitleBgActive, grey(54)},
        {ImGuiCol_FrameBg, grey(22)},
        {ImGuiCol_FrameBgHovered, grey(28)},
        {ImGuiCol_FrameBgActive, grey(16)},
        {ImGuiCol_Button, grey(58)},
        {ImGuiCol_ButtonHovered, grey(74)},
        {ImGuiCol_ButtonActive, accent(0.7F)},
        {ImGuiCol_Header, accent(0.35F)},
        {ImGuiCol_HeaderHovered, grey(120, 0.25F)},
        {ImGuiCol_HeaderActive, accent(0.5F)},
        {ImGuiCol_CheckMark, accent(1)},
        {ImGuiCol_SliderGrab, accent(0.7F)},
        {ImGuiCol_SliderGrabActive, accent(1)},
        {ImGuiCol_TextSelectedBg, accent(0.4F)},
        {ImGuiCol_DragDropTarget, accent(1)},
        {ImGuiCol_PlotHistogram, accent(1)},
        {ImGuiCol_ScrollbarBg, grey(0, 0)},
        {ImGuiCol_ScrollbarGrab, grey(66)},
        {ImGuiCol_ResizeGrip, grey(66)},
        {ImGuiCol_ModalWindowDimBg, grey(0, 0.5F)},
    };
    for (const auto &[which, color] : chosen)
        colors[which] = color;
}

void set_style(float scale) {
    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowPadding = {8, 6};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {5, 4};
    style.WindowMinSize = {2, 2};
    style.FrameRounding = 3;
    style.GrabRounding = 3;
    style.PopupRounding = 4;
    style.ScrollbarSize = 11;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    set_colors(style.Colors);
}

#if IMGUI_VERSION_NUM < 18700
/* Later versions queue events themselves. */
void use_handled_events(ImGuiIO &io) {
    const GuiState &state = gui_state();
    io.MousePos = state.mouse;
    std::memcpy(io.MouseDown, state.buttons, sizeof state.buttons);
    io.KeyCtrl = state.modifiers & KMOD_CTRL;
    io.KeyShift = state.modifiers & KMOD_SHIFT;
    io.KeyAlt = state.modifiers & KMOD_ALT;
}
#else
void use_handled_events(ImGuiIO &) {
}
#endif

} // namespace

bool rw_gui_open(SDL_Window *window, void *context, const void *font, size_t font_size) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigWindowsMoveFromTitleBarOnly = true;
    io.DisplaySize = {1400, 860};
    io.UserData = new GuiState;
    gui_state().window = window;
    gui_state().font = font;
    gui_state().font_size = font_size;
    return !window || (ImGui_ImplSDL2_InitForOpenGL(window, context) &&
                       ImGui_ImplOpenGL3_Init("#version 330 core"));
}

void rw_gui_close() {
    if (gui_state().window) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
    }
    delete &gui_state();
    ImGui::DestroyContext();
}

double rw_gui_pixel_ratio() {
    int units = 1;
    int pixels = 1;
    if (SDL_Window *window = gui_state().window) {
        SDL_GetWindowSize(window, &units, nullptr);
        SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    }
    return units > 0 && pixels > 0 ? static_cast<double>(pixels) / units : 1;
}

void rw_gui_set_scale(double scale) {
    /* Latin, Greek and Cyrillic; punctuation; and arrows, shapes and symbols for icons. */
    static const ImWchar ranges[] = {0x20,   0x24F,  0x370,  0x52F,  0x2010, 0x203A, 0x2190,
                                     0x21FF, 0x22EE, 0x22EF, 0x25A0, 0x2717, 0};
    const GuiState &state = gui_state();
    ImGuiIO &io = ImGui::GetIO();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    double ratio = rw_gui_pixel_ratio();
    io.Fonts->Clear();
    io.Fonts->AddFontFromMemoryTTF(
        const_cast<void *>(state.font), static_cast<int>(state.font_size),
        static_cast<float>(std::round(font_height * scale * ratio)), &config, ranges);
    io.FontGlobalScale = static_cast<float>(1 / ratio);
    set_style(static_cast<float>(scale));
    if (state.window)
        ImGui_ImplOpenGL3_DestroyDeviceObjects();
    else
        io.Fonts->Build();
}

void rw_gui_handle(const SDL_Event *event) {
    GuiState &state = gui_state();
    ImGui_ImplSDL2_ProcessEvent(event);
    if (event->type == SDL_MOUSEMOTION)
        state.mouse = {static_cast<float>(event->motion.x), static_cast<float>(event->motion.y)};
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        state.modifiers = event->key.keysym.mod;
    if (event->type != SDL_MOUSEBUTTONDOWN && event->type != SDL_MOUSEBUTTONUP)
        return;
    state.clicks = event->button.clicks;
    const Uint8 buttons[RW_GUI_BUTTONS] = {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    for (int i = 0; i < RW_GUI_BUTTONS; i++)
        state.buttons[i] = event->button.button == buttons[i] ? event->type == SDL_MOUSEBUTTONDOWN
                                                              : state.buttons[i];
}

void rw_gui_begin_frame() {
    GuiState &state = gui_state();
    if (state.window) {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplSDL2_NewFrame();
        use_handled_events(ImGui::GetIO());
    }
    state.widgets.clear();
    ImGui::NewFrame();
}

uint64_t rw_gui_end_frame() {
    ImGui::Render();
    const ImDrawData &data = *ImGui::GetDrawData();
    uint64_t hash = hash_bytes(0, &data.DisplaySize, sizeof data.DisplaySize);
    for (int i = 0; gui_state().window && i < data.CmdListsCount; i++) {
        const ImDrawList &list = *data.CmdLists[i];
        hash = hash_bytes(hash, list.VtxBuffer.Data, list.VtxBuffer.size_in_bytes());
        for (const ImDrawCmd &command : list.CmdBuffer)
            hash = hash_bytes(hash, &command.ClipRect, sizeof command.ClipRect);
    }
    return hash | 1;
}

void rw_gui_draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

rw_gui_input rw_gui_read_input() {
    const ImGuiIO &io = ImGui::GetIO();
    rw_gui_input input = {};
    input.mouse = from_imgui(io.MousePos);
    input.movement = from_imgui(io.MouseDelta);
    input.wheel = io.MouseWheel;
    input.seconds = io.DeltaTime;
    for (int i = 0; i < RW_GUI_BUTTONS; i++) {
        bool has_moved = io.MouseDragMaxDistanceSqr[i] > 16;
        input.down[i] = ImGui::IsMouseDown(i);
        input.pressed[i] = ImGui::IsMouseClicked(i);
        input.clicked[i] = ImGui::IsMouseReleased(i) && !has_moved;
        input.dragged[i] = input.down[i] && has_moved;
    }
    input.double_clicked = input.pressed[RW_GUI_LEFT] && gui_state().clicks == 2;
    input.control = io.KeyCtrl;
    input.shift = io.KeyShift;
    input.alt = io.KeyAlt;
    input.is_typing = ImGui::GetInputTextState(ImGui::GetActiveID()) && ImGui::GetActiveID();
    input.has_active_item = ImGui::IsAnyItemActive();
    input.has_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    return input;
}

void rw_gui_list_widgets(bool is_on) {
    gui_state().lists_widgets = is_on;
}

const char *rw_gui_widget_list() {
    return gui_state().widgets.c_str();
}

void rw_gui_name_area(const char *name, rw_area area) {
    GuiState &state = gui_state();
    if (!state.lists_widgets)
        return;
    for (double number : {area.corner.x + area.size.x / 2, area.corner.y + area.size.y / 2,
                          area.size.x, area.size.y})
        state.widgets += std::to_string(std::lround(number)) + ' ';
    for (const std::string &scope : state.scopes)
        state.widgets += scope.empty() ? "" : scope + '/';
    const char *hidden = std::strstr(name, "##");
    state.widgets += hidden ? hidden + std::strspn(hidden, "#") : name;
    state.widgets += '\n';
}

void rw_gui_name_item(const char *name) {
    if (gui_state().lists_widgets && ImGui::IsItemVisible() &&
        !ImGui::GetCurrentWindowRead()->Hidden)
        rw_gui_name_area(name, rw_gui_item_area());
}

rw_vec2 rw_gui_screen() {
    return from_imgui(ImGui::GetIO().DisplaySize);
}

double rw_gui_em() {
    return ImGui::GetFontSize();
}

double rw_gui_row_height() {
    return ImGui::GetFrameHeight();
}

double rw_gui_text_width(const char *text) {
    return ImGui::CalcTextSize(text, nullptr, true).x;
}
