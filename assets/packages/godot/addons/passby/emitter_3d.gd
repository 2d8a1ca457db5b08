@tool
class_name PassbyEmitter3D
# With a relative path here, the editor would leave the node out of its list.
extends "res://addons/passby/moving_sound.gd"
## Gives a moving sound the Doppler and the falloff that were designed in Passby.
##
## Make it a child of an [AudioStreamPlayer3D], and pick a profile and an attenuation. Under any
## other 3D node it plays nothing, and works out [member ratio] for Wwise or FMOD.

## There is a new [member ratio] and [member cents].
signal updated

const Profile := preload("profile.gd")
## An update is not put off for a rounding error of this many seconds.
const CLOCK_ALLOWANCE: float = 1e-5

## How motion bends the pitch.
@export var profile: Profile:
	set(value):
		profile = value
		update_configuration_warnings()
## Multiplies all speeds, as a shot's scale does.
@export_range(0.0, 10.0, 0.01, "or_greater") var speed_scale: float = 1.0
## The speed of sound, such as 1481 under water. At 0 it is that of the Passby project.
@export_range(0.0, 2000.0, 1.0, "or_greater", "suffix:m/s") var sound_speed: float = 0.0
## The sound's pitch before the Doppler shift. Setting the player's pitch_scale sets this too.
@export_storage var base_cents: float = 0.0
# What the player's pitch_scale was last set to here, so that a change by the game can be told.
@export_storage var _written_pitch: float = 1.0

## The Doppler ratio, for the middleware's game parameter.
var ratio: float = 1.0
## The shift, on top of the base pitch.
var cents: float = 0.0

var _settings: Doppler.Settings
var _doppler: Doppler
var _playback: AudioStreamPlayback
var _was_paused: bool = false
var _seconds_since_update: float = 0.0
var _seconds_to_wait: float = 0.0
# What the live link knows this use of the emitter as, or 0 if it has not been told of it.
var _link_id: int = 0


func _notification(what: int) -> void:
	if what == NOTIFICATION_UNPAUSED:
		_was_paused = true


func _exit_tree() -> void:
	_end_report()


func _physics_process(delta: float) -> void:
	super(delta)
	_keep_shift()


func _process(delta: float) -> void:
	super(delta)
	_keep_shift()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if get_parent() is not Node3D:
		warnings.append("Make this a child of an AudioStreamPlayer3D.")
	if profile == null:
		warnings.append("Pick a profile from passby/profiles. Without one the pitch is not shifted.")
	return warnings


func reset() -> void:
	super()
	_end_report()
	_seconds_to_wait = 0.0
	if _doppler != null:
		_doppler.reset()


func _update(delta: float) -> void:
	if _link != null and profile != null:
		_link.refresh("profile", profile)
	var settings: Doppler.Settings = profile.get_settings() if profile != null else null
	if settings != _settings:
		_use(settings)
	if _doppler == null or delta <= 0.0:
		return
	if _could_be_reused() and _has_jumped(settings.units_per_metre):
		reset()
	_seconds_since_update += delta
	if _seconds_to_wait <= CLOCK_ALLOWANCE:
		_seconds_to_wait += 1.0 / settings.update_rate
		_shift()
	# Slow steps may be made up for by one early update, and no more.
	_seconds_to_wait = maxf(_seconds_to_wait - delta, -delta)


func _shift() -> void:
	_read_base_pitch()
	_move_parties(_settings.teleport_speed(sound_speed), _settings.velocity == "exact")
	_doppler.update_parties(
		_seconds_since_update, _own_party, _listener_party, speed_scale, base_cents, sound_speed
	)
	ratio = _doppler.ratio
	cents = _doppler.cents
	if _link != null and _link.is_linked:
		_report()
	_seconds_since_update = 0.0
	_set_pitch(_doppler.playback_rate)
	updated.emit()


# A player that has a sound and is not playing it is of no interest to the designer.
func _report() -> void:
	if _player != null and _player.stream != null and not _player.playing:
		_end_report()
	elif _own_party.has_velocity and _listener_party.has_velocity:
		if _link_id == 0:
			_link_id = _link.new_id()
		_link.begin_update(_seconds_since_update, _listener_party, -_heard_by.global_basis.z)
		var results: Array = [ratio, cents, speed_scale, sound_speed]
		_link.add_emitter(_link_id, _title(), profile.title, _own_party, results)


func _end_report() -> void:
	if _link_id != 0 and is_instance_valid(_link):
		_link.end_emitter(_link_id)
	_link_id = 0


# A player is often one of several under the thing that moves, or has no name of its own.
func _title() -> String:
	var own: Node = get_parent()
	var carrier: Node = own.get_parent()
	if _player == null or carrier == get_tree().current_scene or carrier is not Node3D:
		return own.name
	if own.name.contains("AudioStreamPlayer3D"):
		return carrier.name
	return "%s %s" % [carrier.name, own.name]


# The parties are kept, so that a new profile takes over a sound in motion without a gap.
func _use(settings: Doppler.Settings) -> void:
	_settings = settings
	if settings != null and settings.valid:
		if _doppler == null:
			_doppler = Doppler.new(settings)
		_doppler.use_settings(settings)
		return
	_doppler = null
	ratio = 1.0
	cents = 0.0
	reset()
	_read_base_pitch()
	_set_pitch(pow(2.0, base_cents / 1200.0))


# A pool moves an emitter while it is silent or paused, or as it starts a sound.
func _could_be_reused() -> bool:
	var was_interrupted: bool = _was_paused
	_was_paused = false
	if _player == null or _player.stream == null:
		return was_interrupted
	var previous: AudioStreamPlayback = _playback
	var is_sounding: bool = _player.has_stream_playback() and not _player.stream_paused
	_playback = _player.get_stream_playback() if is_sounding else null
	return was_interrupted or not is_sounding or _playback != previous


# A pitch_scale that the game sets is heard at once, so its shift cannot wait for the next update.
func _keep_shift() -> void:
	if _player != null and _player.pitch_scale != _written_pitch:
		_read_base_pitch()
		_set_pitch(pow(2.0, (base_cents + cents) / 1200.0))


func _read_base_pitch() -> void:
	if _player != null and _player.pitch_scale != _written_pitch:
		base_cents = 1200.0 * log(_player.pitch_scale) / log(2.0)


func _set_pitch(playback_rate: float) -> void:
	if _player != null:
		_player.pitch_scale = playback_rate
		_written_pitch = _player.pitch_scale
