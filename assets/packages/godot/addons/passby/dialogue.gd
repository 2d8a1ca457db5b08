@tool
class_name PassbyDialogue
extends Node
## Chooses and plays the lines and scenes that were written in Passby.
##
## A line is heard from the 3D node that has its speaker's name, or from the one that [member
## speakers] gives. Without such a node, or without a camera, it is heard from everywhere.

## A line begins. Its subtitle is in the node's language.
signal line_started(id: String, subtitle: String)
## A line begins, and Wwise or FMOD is to play its key. `place` is the speaker's node, or null.
signal key_started(key: String, place: Node3D)
signal line_finished(id: String)
signal scene_finished(scene: String)

const Director := preload("passby_dialogue_runtime.gd")
const DialogueData := preload("dialogue_data.gd")
const Emitter := preload("emitter_3d.gd")
const LinkFinder := preload("link_finder.gd")

## Pick passby/dialogue.tres.
@export var data: DialogueData:
	set(value):
		data = value
		_director = null
		update_configuration_warnings()
## One of the project's languages, spelled as it is there. If empty, it is the source language.
@export var language: String = "":
	set(value):
		language = value
		_has_set_language = false
## A scene that plays as soon as this node is in the game.
@export var autoplay_scene: String = ""
## The node of each actor or voice whose name no node has.
@export var speakers: Dictionary[String, Node3D] = {}
## Where listeners each get a line, this actor's is heard. If empty, it is the scene's first actor.
@export var ears: String = ""
## A [Label] or [RichTextLabel] that shows each subtitle, always as plain text.
@export var subtitle_label: Control
## Switch this off if Wwise or FMOD plays the lines, from [signal key_started].
@export var plays_recordings: bool = true
@export var bus: StringName = &"Master"

# The live link, which only a debug build has.
var _link: Node
var _director: Director
var _has_set_language: bool = false
var _seconds: float = 0.0
var _scene_name: String = ""
var _scene_start: float = 0.0
var _scene_end: float = 0.0
# The cues that have yet to start, the next one last.
var _cues: Array[Director.Cue] = []
var _spoken: Array[Spoken] = []
var _players: Array[Node] = []
var _places: Dictionary[String, Node3D] = {}


## A line that has started, and has yet to finish.
class Spoken:
	var id: String
	var subtitle: String
	var end: float


func _ready() -> void:
	_link = LinkFinder.find(self)
	set_process(not Engine.is_editor_hint())
	if not Engine.is_editor_hint() and autoplay_scene != "":
		play_scene.call_deferred(autoplay_scene)


func _process(delta: float) -> void:
	_seconds += delta
	# Whatever is due starts or ends in the frame that is nearest to its time.
	_advance(_seconds + delta / 2.0)


func _exit_tree() -> void:
	_silence()


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([] if data else ["Pick passby/dialogue.tres as the data."])


## Returns the id of the line that one voice says to some others, or "". It uses up that turn.
func resolve(wave: String, speaker: String, listeners: PackedStringArray = []) -> String:
	var line: Director.Line = _director.resolve(wave, speaker, listeners) if _prepare() else null
	_report(wave, speaker, listeners, line)
	return line.id if line else ""


## Plays the line that fits, and returns its id or "". An actor's name stands for their voice.
func say(wave: String, speaker: String, listeners: PackedStringArray = []) -> String:
	if not _prepare():
		return ""
	var voice: String = _director.voice_of(speaker)
	var voices: PackedStringArray = _director.voices_of(listeners)
	var line: Director.Line = _director.resolve(wave, voice, voices)
	_report(wave, voice, voices, line)
	if line == null:
		_warn_of_hole(wave, speaker, listeners)
		return ""
	_start(line, speaker, null, _seconds)
	return line.id


## Plays a scene with its gaps, in place of any that is playing.
func play_scene(scene_name: String) -> void:
	if not _prepare():
		return
	var scene: Director.Scene = data.get_data().scenes.get(scene_name)
	if scene == null:
		push_error('The Passby dialogue has no scene "%s".' % scene_name)
		return
	if _scene_name != "":
		stop()
	_scene_name = scene_name
	_scene_start = _seconds
	_scene_end = _seconds
	_cues = _director.perform(scene, ears if ears != "" else scene.ears)
	for cue: Director.Cue in _cues:
		_scene_end = maxf(_scene_end, _scene_start + cue.start + cue.seconds)
	_cues.reverse()
	_advance(_seconds)


## Ends every line at once, and drops the rest of the scene.
func stop() -> void:
	_scene_name = ""
	_cues.clear()
	_silence()
	_finish_lines(INF)


## Gives an actor another of their voices, as when a guard is alerted.
func set_state(actor: String, voice: String) -> void:
	if _prepare() and not _director.set_state(actor, voice):
		push_error('In the Passby dialogue, no actor "%s" has the voice "%s".' % [actor, voice])


# Returns false if there is no dialogue to play. Damaged data reports itself, once.
func _prepare() -> bool:
	if data == null or not data.get_data().valid:
		return false
	if _director == null:
		_director = Director.new(data.get_data())
		_has_set_language = false
	if not _has_set_language:
		_has_set_language = true
		var languages: PackedStringArray = data.get_data().languages
		if not _director.set_language(language if language != "" else languages[0]):
			push_error('The Passby dialogue has no language "%s", only %s.' % [language, languages])
	return true


func _advance(now: float) -> void:
	_finish_lines(now)
	while not _cues.is_empty() and _scene_start + _cues[-1].start <= now and _prepare():
		var cue: Director.Cue = _cues.pop_back()
		_report(cue.step.wave, cue.speaker, cue.listeners, cue.line)
		if cue.line == null:
			_warn_of_hole(cue.step.wave, cue.step.speaker, cue.step.listeners)
		else:
			var scene: Director.Scene = data.get_data().scenes.get(_scene_name)
			_start(cue.line, cue.step.speaker, scene, _scene_start + cue.start)
	if _scene_name != "" and _cues.is_empty() and _scene_end <= now:
		var finished: String = _scene_name
		_scene_name = ""
		scene_finished.emit(finished)


func _start(line: Director.Line, speaker: String, scene: Director.Scene, start: float) -> void:
	var version: Director.Version = _director.version(line)
	var place: Node3D = _place_of(speaker)
	if plays_recordings and version.recording != "":
		_play(data.load_recording(version.recording), place, scene)
	var spoken: Spoken = Spoken.new()
	spoken.id = line.id
	spoken.subtitle = version.subtitle
	spoken.end = start + version.seconds
	_spoken.append(spoken)
	_show_subtitles()
	key_started.emit(line.key, place)
	line_started.emit(line.id, version.subtitle)


func _finish_lines(now: float) -> void:
	for spoken: Spoken in _spoken.duplicate():
		if spoken.end <= now and spoken in _spoken:
			_spoken.erase(spoken)
			_show_subtitles()
			line_finished.emit(spoken.id)


# A line outside a scene has the default attenuation, and no Doppler.
func _play(stream: AudioStream, place: Node3D, scene: Director.Scene) -> void:
	if stream == null:
		return
	if stream is AudioStreamWAV:
		# Godot loops a take whose file has loop points.
		stream.loop_mode = AudioStreamWAV.LOOP_DISABLED
	if place and place.get_viewport().get_camera_3d() == null:
		# Without a camera, Godot would play a 3D sound to nobody.
		place = null
	var player: Node = AudioStreamPlayer3D.new() if place else AudioStreamPlayer.new()
	player.stream = stream
	player.bus = bus
	if place:
		var emitter: Emitter = Emitter.new()
		emitter.profile = data.profiles.get(scene.profile) if scene else null
		emitter.attenuation = data.attenuations.get(scene.attenuation if scene else "default")
		player.add_child(emitter)
	player.finished.connect(player.queue_free)
	player.tree_exiting.connect(_players.erase.bind(player))
	_players.append(player)
	var parent: Node = place if place else self
	parent.add_child(player)
	player.play()


func _silence() -> void:
	for player: Node in _players:
		player.queue_free()


func _place_of(speaker: String) -> Node3D:
	for known: Variant in [speakers.get(speaker), _places.get(speaker)]:
		if is_instance_valid(known) and known.is_inside_tree():
			return known
	var wanted: String = speaker.validate_node_name()
	var loosely: String = _loose(wanted)
	var found: Node3D = null
	for node: Node3D in get_tree().root.find_children("*", "Node3D", true, false):
		if node.name == wanted:
			found = node
			break
		if found == null and _loose(node.name) == loosely:
			found = node
	if found:
		_places[speaker] = found
	return found


# A script says OLD TOM where a scene has OldTom or old_tom.
static func _loose(node_name: String) -> String:
	return node_name.to_lower().replace(" ", "").replace("_", "")


func _show_subtitles() -> void:
	var lines: PackedStringArray = []
	for spoken: Spoken in _spoken:
		lines.append(spoken.subtitle)
	if subtitle_label is RichTextLabel:
		subtitle_label.clear()
		subtitle_label.add_text("\n".join(lines))
	elif subtitle_label is Label:
		subtitle_label.text = "\n".join(lines)


func _report(
	wave: String, voice: String, listeners: PackedStringArray, line: Director.Line
) -> void:
	if _link != null:
		_link.add_request(wave, voice, line.id if line else "", listeners)


func _warn_of_hole(wave: String, speaker: String, listeners: PackedStringArray) -> void:
	push_warning('The Passby wave "%s" has no line for %s to %s.' % [wave, speaker, listeners])
