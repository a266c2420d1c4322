# Makes the nodes, times whole frames, and prints what they have come to, then the times.
# The last three arguments are the numbers of nodes, of script files and of frames.
extends SceneTree

var frames := 0
var score := 0
var holder := Spatial.new()
var starts := []


func on_scored(points: int) -> void:
	score += points


func _initialize() -> void:
	var arguments := Array(OS.get_cmdline_args())
	frames = int(arguments.pop_back())
	var files := int(arguments.pop_back())
	var scripts := []
	for kind in files:
		scripts.append(load("res://scripts/%d.gd" % (kind + 1)))
	var count := int(arguments.pop_back())
	for index in count:
		var node: Spatial = scripts[index * files / count].new()
		node.name = str(index)
		if node is Light:
			node.connect("scored", self, "on_scored")
		holder.add_child(node)
	root.add_child(holder)


# It runs before the nodes' _process.
func _idle(_dt: float) -> bool:
	starts.append(OS.get_ticks_usec())
	if starts.size() <= frames:
		return false
	var place := 0.0
	var brightness := 0.0
	for node in holder.get_children():
		var origin: Vector3 = node.global_transform.origin
		place += origin.x + origin.y + origin.z
		brightness += node.light_energy if node is Light else 0.0
	var count := float(holder.get_child_count())
	var line := "result %f %f %f" % [place / count, brightness / count, score / count]
	for frame in frames:
		line += " %f" % ((starts[frame + 1] - starts[frame]) / 1000.0)
	print(line)
	quit()
	return true
