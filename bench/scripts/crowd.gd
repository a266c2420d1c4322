# Makes the level and the crowd, times whole frames, and prints where the crowd's middle is, then
# the times. The last argument is the number of frames.
extends SceneTree

var frames := 0
var ticks := 0
var walkers := []
var falls := []
var starts := []


func with_shape(body: PhysicsBody, shape: Shape, basis: Basis) -> PhysicsBody:
	var holder := body.create_shape_owner(body)
	body.shape_owner_add_shape(holder, shape)
	body.shape_owner_set_transform(holder, Transform(basis, Vector3()))
	return body


func _initialize() -> void:
	frames = int(Array(OS.get_cmdline_args()).pop_back())
	var file := File.new()
	file.open("res://level.bin", File.READ)
	var corners := PoolVector3Array()
	while file.get_position() < file.get_len():
		corners.append(Vector3(file.get_float(), file.get_float(), file.get_float()))
	var level := ConcavePolygonShape.new()
	level.set_faces(corners)
	root.add_child(with_shape(StaticBody.new(), level, Basis()))
	var capsule := CapsuleShape.new()
	capsule.radius = 0.4
	capsule.height = 1.0
	for index in 1000:
		var walker := with_shape(KinematicBody.new(), capsule, Basis(Vector3.RIGHT, PI / 2))
		var x: float = 8 + index % 32 * 3.5
		var z: float = 8 + index / 32 * 3.5
		walker.translation = Vector3(x, sin(x * 0.3) * cos(z * 0.23) + 1.1, z)
		root.add_child(walker)
		walkers.append(walker)
		falls.append(0.0)


func _iteration(dt: float) -> bool:
	ticks += 1
	# Until its first step, the physics server has all bodies at the origin.
	if ticks == 1:
		return false
	var velocity := Vector3(3 * cos(ticks / 60.0), 0, 3 * sin(ticks / 60.0))
	for index in walkers.size():
		var walker: KinematicBody = walkers[index]
		velocity.y = falls[index] - 9.81 * dt
		walker.move_and_slide(velocity, Vector3.UP)
		falls[index] = 0.0 if walker.is_on_floor() else velocity.y
	return false


func _idle(_dt: float) -> bool:
	starts.append(OS.get_ticks_usec())
	if starts.size() <= frames:
		return false
	var middle := Vector3()
	for walker in walkers:
		middle += walker.translation / walkers.size()
	var line := "result %f %f %f" % [middle.x, middle.y, middle.z]
	for frame in frames:
		line += " %f" % ((starts[frame + 1] - starts[frame]) / 1000.0)
	print(line)
	quit()
	return true
