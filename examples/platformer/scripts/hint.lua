-- Words that stand at a place in the world.

defaults = { text = "" }

local widget = self:get("widget")
widget.text = params.text

function on_late_update()
  local at = scene.plot_node_to_ui(self)
  widget.x, widget.y = at.x - scene.widget_rect(self).width / 2, at.y
end
