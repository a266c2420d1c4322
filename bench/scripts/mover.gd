extends Spatial

var velocity := Vector3(1, 2, 3)


func _process(dt: float) -> void:
	translation += velocity * dt
