game.state.module_runs = (game.state.module_runs or 0) + 1
return { answer = 42 }
