function on_event(name)
  if name == "flipbook_finished" then
    self:destroy()
  end
end
