# The benchmark writes twenty copies, each with its own number for KIND.
# GDScript 3 has no closures, so a method stands in; and a signal is called at once.
extends OmniLight

const KIND = 1

signal scored(points)

var stats := {"speed": KIND, "weight": 2, "luck": 3, "armour": 4}
var history := [null, null, null, null, null, null, null, null]
var step := 0


func scaled(amount: float, dt: float) -> float:
	return amount * dt / KIND


func _process(dt: float) -> void:
	step += 1
	var total := 0
	for value in stats.values():
		total += value
	history[step % 8] = {"total": total, "step": step}
	translation += Vector3(scaled(history[step % 8].total, dt), 0, 0)
	light_energy = (step + KIND) % 5
	emit_signal("scored", KIND)
