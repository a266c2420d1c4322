defaults = { one = 1 }
