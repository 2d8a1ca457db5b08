extends Node3D
## Moves a node of the sample scene past the camera, again and again.

## The node's velocity, in game units a second.
@export var velocity: Vector3 = Vector3(30.0, 0.0, 0.0)
## How long each pass lasts. The node is where the scene puts it half way through.
@export_range(0.1, 60.0, 0.1, "suffix:s") var seconds: float = 6.0

var _time: float = 0.0

@onready var _middle: Vector3 = position


func _physics_process(delta: float) -> void:
	position = _middle + velocity * (fmod(_time, seconds) - seconds / 2.0)
	_time += delta
