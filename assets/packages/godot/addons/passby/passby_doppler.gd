extends RefCounted
## Written by Passby. The Doppler ratio and pitch, exactly as its preview computes them.
## Make one for each emitter, and update it after things have moved.

## For the middleware's game parameter.
var ratio: float = 1.0
## Without middleware: the shift, on top of the base pitch.
var cents: float = 0.0
## Without middleware: the shift and the base pitch together, for pitch_scale.
var playback_rate: float = 1.0

var _s: Settings
var _emitter: Party
var _listener: Party
var _started: bool
var _smooths: bool


## Three 64-bit floats, because a Vector3 has only 32 bits.
class Vec:
	var x: float
	var y: float
	var z: float

	func _init(new_x: float = 0.0, new_y: float = 0.0, new_z: float = 0.0) -> void:
		x = new_x
		y = new_y
		z = new_z

	func minus(other: Vec, factor: float = 1.0) -> Vec:
		return Vec.new(x - other.x * factor, y - other.y * factor, z - other.z * factor)

	func dot(other: Vec) -> float:
		return x * other.x + y * other.y + z * other.z

	func length() -> float:
		return sqrt(dot(self))


## The motion of an emitter or a listener. It changes in place, so an update allocates nothing.
class Party:
	var position: Vec = Vec.new()
	var velocity: Vec = Vec.new()
	var was_fast: bool = false
	var has_position: bool = false
	var has_velocity: bool = false

	## Moves to a place that was reached in `seconds`, and takes the velocity from that step.
	## A lone step faster than `limit` is a teleport, and keeps the previous velocity.
	func move(x: float, y: float, z: float, seconds: float, limit: float) -> void:
		if has_position:
			var vx: float = (x - position.x) / seconds
			var vy: float = (y - position.y) / seconds
			var vz: float = (z - position.z) / seconds
			var fast: bool = vx * vx + vy * vy + vz * vz > limit * limit
			if was_fast or not fast:
				velocity.x = vx
				velocity.y = vy
				velocity.z = vz
				has_velocity = true
			was_fast = fast
		position.x = x
		position.y = y
		position.z = z
		has_position = true

	## Moves to a place, with a velocity that is known. Each is a Vector3 or a Vec.
	func move_exactly(to: Variant, new_velocity: Variant) -> void:
		position.x = to.x
		position.y = to.y
		position.z = to.z
		velocity.x = new_velocity.x
		velocity.y = new_velocity.y
		velocity.z = new_velocity.z
		has_position = true
		has_velocity = true


## One profile, from the text of its .doppler.txt file.
class Settings:
	const WORDS: PackedStringArray = ["parameter", "intensity_rule", "velocity", "smoothing"]
	const SETTING_COUNT: int = 16
	const CHOICES: Dictionary = {
		"intensity_rule": ["velocity", "ratio"],
		"velocity": ["exact", "position", "distance"],
		"smoothing": ["none", "slew", "filter"],
	}
	const SHAPES: PackedStringArray = [
		"Natural",
		"Smooth",
		"Linear",
		"Constant",
		"Log3",
		"Log2",
		"Log1",
		"InvertedSCurve",
		"SCurve",
		"Exp1",
		"Exp2",
		"Exp3",
	]

	## False if the text is damaged, cut off or from a newer Passby.
	var valid: bool = false
	var parameter: String
	var intensity_rule: String
	var velocity: String
	var smoothing: String
	var sound_speed: float
	var units_per_metre: float
	var intensity: float
	var update_rate: float
	var jump_guard: float
	var guard_speed: float
	var near_radius: float
	var smoothing_amount: float
	var min_ratio: float
	var max_ratio: float
	var min_cents: float
	var max_cents: float

	var _xs: PackedFloat64Array
	var _ys: PackedFloat64Array
	var _shapes: PackedStringArray
	var _start_tangents: PackedFloat64Array
	var _end_tangents: PackedFloat64Array

	## `source` names the text in the error that it gives if it is not valid.
	func _init(text: String, source: String = "The text") -> void:
		var lines: PackedStringArray = text.replace("\r", "").strip_edges().split("\n")
		var found: Dictionary = {}
		var whole: bool = lines[0] == "passby 1" and lines[-1] == "end"
		for line: String in lines:
			var words: PackedStringArray = line.split(" ")
			if words[0] == "point":
				whole = whole and _add_point(words)
			elif words.size() == 2 and _read_setting(words[0], words[1]):
				found[words[0]] = true
		var is_usable: bool = minf(minf(sound_speed, units_per_metre), update_rate) > 0.0
		valid = whole and is_usable and found.size() == SETTING_COUNT and not _xs.is_empty()
		for index: int in _xs.size() - 1:
			_add_tangents(index)
		if not valid:
			var cause: String = "is damaged, or from a newer Passby, so the pitch is not shifted"
			push_error("%s %s. Export it from Passby again." % [source, cause])

	## Returns the speed above which a lone step is a teleport, in game units a second.
	## `medium_speed` is a speed of sound in m/s, or 0 for that of the settings.
	func teleport_speed(medium_speed: float) -> float:
		if jump_guard == 0.0 and velocity != "exact":
			return INF
		if guard_speed == sound_speed and medium_speed > 0.0 and medium_speed < INF:
			return medium_speed * units_per_metre
		return guard_speed * units_per_metre

	## The curve. It holds its end values outside its points.
	func cents(at: float) -> float:
		var index: int = _xs.bsearch(at, false) - 1
		if index < 0 or index == _xs.size() - 1:
			return _ys[maxi(index, 0)]
		var from: float = _xs[index]
		var shape: String = _shapes[index]
		var t: float = (at - from) / (_xs[index + 1] - from)
		if shape == "Natural" or (shape == "Smooth" and _xs[0] > 0.0):
			t = log(at / from) / log(_xs[index + 1] / from)
		if shape == "Smooth":
			var bend: float = _start_tangents[index] * (1.0 - t) - _end_tangents[index] * t
			t = t * t * (3.0 - 2.0 * t) + t * (1.0 - t) * bend
		elif shape != "Natural":
			t = _share(shape, t)
		return lerpf(_ys[index], _ys[index + 1], t)

	func _read_setting(key: String, word: String) -> bool:
		if key in WORDS:
			set(key, word)
			return key not in CHOICES or word in CHOICES[key]
		if get(key) is not float or not word.is_valid_float():
			return false
		set(key, word.to_float())
		return true

	func _add_point(words: PackedStringArray) -> bool:
		if words.size() != 4 or not words[1].is_valid_float() or not words[2].is_valid_float():
			return false
		_xs.append(words[1].to_float())
		_ys.append(words[2].to_float())
		_shapes.append(words[3])
		return words[3] in SHAPES and (_xs.size() == 1 or _xs[-1] >= _xs[-2])

	# How much of a segment's rise has been made at the share t of its width.
	func _share(shape: String, t: float) -> float:
		match shape:
			"Constant":
				t = 0.0
			"Log3":
				t = 1.0 - pow(1.0 - t, 3.0)
			"Log2":
				t = sin(PI * t / 2.0)
			"Log1":
				t = t * (3.0 - t) / 2.0
			"InvertedSCurve":
				t = sin(PI * t) / 2.0 if t <= 0.5 else 1.0 - sin(PI * t) / 2.0
			"SCurve":
				t = (1.0 - cos(PI * t)) / 2.0
			"Exp1":
				t = t * (1.0 + t) / 2.0
			"Exp2":
				t = 1.0 - cos(PI * t / 2.0)
			"Exp3":
				t = t * t * t
		return t

	func _width(from: float, to: float) -> float:
		return log(to / from) if _xs[0] > 0.0 else to - from

	func _slope(index: int) -> float:
		return (_ys[index + 1] - _ys[index]) / _width(_xs[index], _xs[index + 1])

	func _tangent(own: float, other: float) -> float:
		return 2.0 / (1.0 + own / other) if own * other > 0.0 else 0.0

	# A Smooth segment is a monotone cubic: each end takes the harmonic mean of the slopes that meet.
	func _add_tangents(index: int) -> void:
		var own: float = _slope(index)
		_start_tangents.append(_tangent(own, _slope(index - 1)) if index > 0 else 1.0)
		_end_tangents.append(_tangent(own, _slope(index + 1)) if index + 2 < _xs.size() else 1.0)


## Save its text as a .csv file, and drop that on Passby or give it to `passby diagnose`.
class PositionLog:
	var text: String = "t,emitter_x,emitter_y,emitter_z,listener_x,listener_y,listener_z\n"

	func add(time: float, emitter: Vector3, listener: Vector3) -> void:
		var row: Array = [time, emitter.x, emitter.y, emitter.z, listener.x, listener.y, listener.z]
		text += "%.6f,%.6f,%.6f,%.6f,%.6f,%.6f,%.6f\n" % row


func _init(settings: Settings) -> void:
	_s = settings
	reset()


## Goes on with other settings. The motion and the smoothing are not disturbed.
func use_settings(settings: Settings) -> void:
	_s = settings


## Forgets all motion, for an emitter that is taken from a pool.
func reset() -> void:
	_emitter = Party.new()
	_listener = Party.new()
	_started = false
	_smooths = false


## `seconds` is the time since the last call. `scale` multiplies all speeds.
## The velocities are read only if the settings say "velocity exact".
## `sound_speed` is in m/s, for another medium such as water, or 0 for that of the settings.
func update(
	seconds: float,
	emitter: Vector3,
	listener: Vector3,
	emitter_velocity: Vector3 = Vector3.ZERO,
	listener_velocity: Vector3 = Vector3.ZERO,
	scale: float = 1.0,
	base_cents: float = 0.0,
	sound_speed: float = 0.0
) -> void:
	var sum: Vector3 = emitter + listener + emitter_velocity + listener_velocity
	if not _s.valid or not sum.is_finite() or (_started and not seconds > 0.0):
		return
	if _s.velocity == "exact":
		_emitter.move_exactly(emitter, emitter_velocity)
		_listener.move_exactly(listener, listener_velocity)
	else:
		var limit: float = _s.teleport_speed(sound_speed)
		_emitter.move(emitter.x, emitter.y, emitter.z, seconds, limit)
		_listener.move(listener.x, listener.y, listener.z, seconds, limit)
	update_parties(seconds, _emitter, _listener, scale, base_cents, sound_speed)


## From the emitter's position and velocity, and then the listener's.
func update_precisely(
	seconds: float, vectors: Array[Vec], scale: float, base_cents: float, sound_speed: float = 0.0
) -> void:
	var emitter: Vec = vectors[0]
	var listener: Vec = vectors[2]
	var finite: bool = is_finite(emitter.dot(listener) + vectors[1].dot(vectors[3]))
	if not _s.valid or not finite or (_started and not seconds > 0.0):
		return
	if _s.velocity == "exact":
		_emitter.move_exactly(emitter, vectors[1])
		_listener.move_exactly(listener, vectors[3])
	else:
		var limit: float = _s.teleport_speed(sound_speed)
		_emitter.move(emitter.x, emitter.y, emitter.z, seconds, limit)
		_listener.move(listener.x, listener.y, listener.z, seconds, limit)
	update_parties(seconds, _emitter, _listener, scale, base_cents, sound_speed)


## For a caller that keeps and moves the two parties itself. The settings must be valid.
func update_parties(
	seconds: float,
	emitter: Party,
	listener: Party,
	scale: float,
	base_cents: float,
	sound_speed: float
) -> void:
	var from: Vec = emitter.position
	var to: Vec = listener.position
	var x: float = to.x - from.x
	var y: float = to.y - from.y
	var z: float = to.z - from.z
	var length: float = sqrt(x * x + y * y + z * z)
	var now: float = 1.0
	if length > 0.0:
		var own: Vec = emitter.velocity
		var other: Vec = listener.velocity
		var emitter_speed: float = (own.x * x + own.y * y + own.z * z) / length
		var listener_speed: float = -(other.x * x + other.y * y + other.z * z) / length
		if _started and _s.velocity == "distance":
			emitter_speed = _closing_speed(x, y, z, own, other, seconds)
			listener_speed = _closing_speed(-x, -y, -z, other, own, seconds)
		var medium: float = sound_speed if sound_speed > 0.0 and sound_speed < INF else _s.sound_speed
		var per_unit: float = scale / _s.units_per_metre
		now = _formula(emitter_speed * per_unit, listener_speed * per_unit, medium)
	var distance: float = length / _s.units_per_metre
	if distance < _s.near_radius:
		now = pow(now, distance / _s.near_radius)
	if _smooths and _s.smoothing == "slew":
		now = move_toward(ratio, now, _s.smoothing_amount * seconds)
	elif _smooths and _s.smoothing == "filter":
		now += (ratio - now) * pow(0.005, seconds / _s.smoothing_amount)
	# Smoothing starts from the first ratio that both velocities went into.
	_smooths = emitter.has_velocity and listener.has_velocity
	_started = true
	ratio = now
	cents = clampf(_s.cents(now), _s.min_cents - base_cents, _s.max_cents - base_cents)
	playback_rate = pow(2.0, (cents + base_cents) / 1200.0)


# How fast one party's own move has shortened its way to the midpoint of the other's move.
# The other party is now at x, y and z from it.
func _closing_speed(x: float, y: float, z: float, own: Vec, other: Vec, seconds: float) -> float:
	x -= other.x * seconds / 2.0
	y -= other.y * seconds / 2.0
	z -= other.z * seconds / 2.0
	var after: float = sqrt(x * x + y * y + z * z)
	x += own.x * seconds
	y += own.y * seconds
	z += own.z * seconds
	return (sqrt(x * x + y * y + z * z) - after) / seconds


func _formula(emitter_speed: float, listener_speed: float, sound_speed: float) -> float:
	var scales_ratio: bool = _s.intensity_rule == "ratio" and _s.intensity > 0.0
	var k: float = 1.0 if scales_ratio else _s.intensity
	var numerator: float = sound_speed + k * listener_speed
	var denominator: float = sound_speed - k * emitter_speed
	if denominator <= 0.0:
		return _s.max_ratio
	if numerator <= 0.0:
		return _s.min_ratio
	var plain: float = numerator / denominator
	var scaled: float = 1.0 + _s.intensity * (plain - 1.0) if scales_ratio else plain
	return clampf(scaled, _s.min_ratio, _s.max_ratio)
