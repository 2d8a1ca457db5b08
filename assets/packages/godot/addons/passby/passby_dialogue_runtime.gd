extends RefCounted
## Written by Passby. Chooses lines and times scenes, exactly as its preview does. It keeps each
## context's turn, each actor's state and the language. PASSBY_DIALOGUE.md says how to call it.

enum Kind { VOICES, WHOLE_GROUP, TAGS, ANYONE }

# A score is one of these ranks plus the place within it, and the lowest wins.
const _EXACT: int = 0
const _COVERS: int = 1 << 32
const _BY_TAGS: int = 3 << 32
const _FOR_ANYONE: int = 4 << 32
const _NO_FIT: int = 5 << 32
# These are WyRand's two constants, as signed numbers.
const _RANDOM_STEP: int = 0x2D358DCCAA6C78A5
const _RANDOM_MASK: int = -0x7447B46C69D15337
const _LOW: int = 0xFFFFFFFF

var _data: Data
var _language: int = 0
var _turns: Dictionary[Context, int]
var _states: Dictionary[String, String]


## A line in one language.
class Version:
	var seconds: float
	## This is empty if the line is only shown.
	var recording: String
	var subtitle: String


class Line:
	var id: String
	## Wwise's event is "Play_" and this. In FMOD it is the key in the audio table.
	var key: String
	## Each language has three cells here, from the fourth on. They are read when they are needed.
	var row: PackedStringArray


## What one voice says in a wave, to some listeners. One without lines has been cut.
class Context:
	var speaker: String
	var kind: Kind
	## These are voices or tags, as the kind says.
	var addressees: PackedStringArray
	var is_shuffled: bool
	var shuffle_seed: int
	var lines: Array[Line]


class Step:
	var wave: String
	var speaker: String
	var gap: float
	var per_listener: bool
	var listeners: PackedStringArray
	## The new voice of each actor who changes.
	var states: Dictionary[String, String]


class Scene:
	var ears: String
	## This is empty if the scene has no Doppler.
	var profile: String
	var attenuation: String
	var steps: Array[Step]


## One step of a scene as it plays. Times are in seconds from the start of the scene.
class Cue:
	var start: float
	var seconds: float = 1.0
	var step: Step
	## The voices that the step's speaker and listeners had at that point of the scene.
	var speaker: String
	var listeners: PackedStringArray
	## This is null if nothing matches, and the step is then a pause.
	var line: Line


## A project's dialogue, from the text of its dialogue.txt. Any number of directors can share it.
class Data:
	const KIND_NAMES: PackedStringArray = ["voices", "whole-group", "tags", "anyone"]

	## False if the text is damaged, cut off or from a newer Passby. It then has no waves or scenes.
	var valid: bool = false
	## The first is the source language.
	var languages: PackedStringArray
	## Each has its gender, its plurality and then its other tags.
	var voices: Dictionary[String, PackedStringArray]
	## Each has its voices, of which it starts with the first.
	var actors: Dictionary[String, PackedStringArray]
	## Each has its contexts.
	var waves: Dictionary[String, Array]
	var scenes: Dictionary[String, Scene]

	# These are the wave and the scene that the next rows belong to.
	var _wave: Array[Context]
	var _scene: Scene

	func _init(text: String) -> void:
		var rows: PackedStringArray = text.replace("\r", "").strip_edges().split("\n")
		if rows[0] != "passby-dialogue\t1" or rows[-1] != "end\t%d" % (rows.size() - 2):
			push_error("The Passby dialogue is cut off, or from a newer Passby. Export it again.")
			return
		for index: int in range(1, rows.size() - 1):
			var row: PackedStringArray = cells_of(rows[index])
			if row.size() < 2 or not _add(row):
				push_error("The Passby dialogue is damaged in line %d" % (index + 1))
				waves.clear()
				scenes.clear()
				return
		valid = true

	## Splits one row of the data into its cells.
	static func cells_of(row: String) -> PackedStringArray:
		var cells: PackedStringArray = row.split("\t")
		if "%" in row:
			for at: int in cells.size():
				cells[at] = cells[at].replace("%09", "\t").replace("%0A", "\n").replace("%25", "%")
		return cells

	func _add(row: PackedStringArray) -> bool:
		match row[0]:
			"line" when not _wave.is_empty() and row.size() == 3 + 3 * languages.size():
				return _add_line(row)
			"context" when not waves.is_empty() and row.size() >= 4:
				return _add_context(row)
			"step" when _scene and row.size() >= 5 and row[3].is_valid_int():
				_add_step(row)
			"wave" when not languages.is_empty():
				_wave = []
				waves[row[1]] = _wave
			"scene" when row.size() == 5:
				_add_scene(row)
			"state" when _scene and not _scene.steps.is_empty() and row.size() == 3:
				_scene.steps[-1].states[row[1]] = row[2]
			"voice" when row.size() >= 4:
				voices[row[1]] = row.slice(2)
			"actor" when row.size() >= 3:
				actors[row[1]] = row.slice(2)
			"languages" when languages.is_empty():
				languages = row.slice(1)
			_:
				return false
		return true

	func _add_context(row: PackedStringArray) -> bool:
		var context: Context = Context.new()
		context.speaker = row[1]
		context.is_shuffled = row[2].is_valid_int()
		context.shuffle_seed = row[2].to_int()
		context.kind = KIND_NAMES.find(row[3]) as Kind
		context.addressees = row.slice(4)
		_wave.append(context)
		return row[3] in KIND_NAMES and (context.is_shuffled or row[2] == "turn")

	func _add_line(row: PackedStringArray) -> bool:
		for at: int in range(3, row.size(), 3):
			if not row[at].is_valid_int():
				return false
		var line: Line = Line.new()
		line.id = row[1]
		line.key = row[2]
		line.row = row
		_wave[-1].lines.append(line)
		return true

	func _add_scene(row: PackedStringArray) -> void:
		_scene = Scene.new()
		_scene.ears = row[2]
		_scene.profile = row[3]
		_scene.attenuation = row[4]
		scenes[row[1]] = _scene

	func _add_step(row: PackedStringArray) -> void:
		var step: Step = Step.new()
		step.wave = row[1]
		step.speaker = row[2]
		step.gap = row[3].to_int() / 1e6
		step.per_listener = row[4] == "each"
		step.listeners = row.slice(5)
		_scene.steps.append(step)


func _init(data: Data) -> void:
	_data = data


## Returns false, and changes nothing, if the project has no such language.
func set_language(language: String) -> bool:
	var index: int = _data.languages.find(language)
	if index >= 0:
		_language = index
	return index >= 0


func version(line: Line) -> Version:
	var at: int = 3 + 3 * _language
	var result: Version = Version.new()
	result.seconds = line.row[at].to_int() / 1e6
	result.recording = line.row[at + 1]
	result.subtitle = line.row[at + 2]
	return result


## Returns false, and changes nothing, if the actor has no such voice.
func set_state(actor: String, voice: String) -> bool:
	var is_theirs: bool = actor in _data.actors and voice in _data.actors[actor]
	if is_theirs:
		_states[actor] = voice
	return is_theirs


## Returns the voice that an actor has now. Any other name is taken to be a voice's already.
func voice_of(actor: String) -> String:
	if actor in _states:
		return _states[actor]
	return _data.actors[actor][0] if actor in _data.actors else actor


func voices_of(actors: PackedStringArray) -> PackedStringArray:
	return PackedStringArray(Array(actors).map(voice_of))


## Returns the line that one voice says to some others, or null, and uses up its context's turn.
func resolve(wave: String, speaker: String, listeners: PackedStringArray) -> Line:
	var best: Context = null
	var best_score: int = _NO_FIT
	for context: Context in _data.waves.get(wave, []):
		var score: int = _NO_FIT if context.lines.is_empty() else _fit(context, speaker, listeners)
		if score < best_score:
			best = context
			best_score = score
	if not best:
		return null
	var turn: int = _turns.get(best, 0)
	_turns[best] = turn + 1
	return best.lines[_index_for_turn(best, turn)]


## Plays a scene through at once, with all its turns and changes of state, and returns its cues.
## Where listeners each get a line, `ears` is the actor whose line is heard.
func perform(scene: Scene, ears: String) -> Array[Cue]:
	var cues: Array[Cue] = []
	var start: float = 0.0
	var end: float = 0.0
	var cut_step: Step = null
	for step: Step in scene.steps:
		for actor: String in step.states:
			set_state(actor, step.states[actor])
		var cue: Cue = _play(step, ears)
		if not cue:
			cut_step = step
			continue
		# A step that interrupted a cut line takes its place, and interrupts no other.
		var gap: float = maxf(cut_step.gap, 0.0) if cut_step and step.gap < 0.0 else step.gap
		cut_step = null
		start = maxf(end + gap, start)
		end = start + cue.seconds
		cue.start = start
		cues.append(cue)
	return cues


## Starts every context's turns and every actor's state afresh.
func reset() -> void:
	_turns.clear()
	_states.clear()


func _fit(context: Context, speaker: String, listeners: PackedStringArray) -> int:
	if context.speaker != speaker or not _data.voices.has_all(listeners):
		return _NO_FIT
	if context.kind == Kind.ANYONE:
		return _FOR_ANYONE
	if listeners.is_empty():
		return _NO_FIT
	if context.kind == Kind.TAGS:
		return _fit_by_tags(context.addressees, listeners)
	return _fit_by_names(context, listeners)


func _fit_by_names(context: Context, listeners: PackedStringArray) -> int:
	var named: PackedStringArray = context.addressees
	for voice: String in listeners:
		if listeners.count(voice) > named.count(voice):
			return _NO_FIT
	if named.size() == listeners.size():
		return _EXACT
	return _NO_FIT if context.kind == Kind.WHOLE_GROUP else _COVERS + named.size()


func _fit_by_tags(tags: PackedStringArray, listeners: PackedStringArray) -> int:
	for tag: String in tags:
		if not _carry(listeners, tag):
			return _NO_FIT
	return _BY_TAGS - tags.size()


# Two or more listeners are plural, are mixed unless they share a gender, and have another tag only
# if all do.
func _carry(listeners: PackedStringArray, tag: String) -> bool:
	if listeners.size() > 1 and tag.begins_with("plurality="):
		return tag == "plurality=plural"
	var gender: String = _data.voices[listeners[0]][0]
	return _all_have(listeners, tag) or (tag == "gender=mixed" and not _all_have(listeners, gender))


func _all_have(listeners: PackedStringArray, tag: String) -> bool:
	for voice: String in listeners:
		if tag not in _data.voices[voice]:
			return false
	return true


# Returns null if the line that would be heard is cut.
func _play(step: Step, ears: String) -> Cue:
	if not step.per_listener or step.listeners.is_empty():
		return _address(step, step.listeners)
	# Every listener uses up a turn, whichever of them the scene is heard through.
	var cues: Array[Cue] = []
	for listener: String in step.listeners:
		cues.append(_address(step, [listener]))
	return cues[maxi(step.listeners.find(ears), 0)]


func _address(step: Step, actors: PackedStringArray) -> Cue:
	var speaker: String = voice_of(step.speaker)
	var listeners: PackedStringArray = voices_of(actors)
	var cue: Cue = Cue.new()
	cue.step = step
	cue.speaker = speaker
	cue.listeners = listeners
	cue.line = resolve(step.wave, speaker, listeners)
	if cue.line:
		cue.seconds = version(cue.line).seconds
		return cue
	# The pause is as long as the nearest line, as it is in the preview.
	var contexts: Array = _data.waves.get(step.wave, [])
	var nearest: Context = null
	for context: Context in contexts:
		if context.lines.is_empty():
			if _fit(context, speaker, listeners) != _NO_FIT:
				return null
		elif not nearest or (context.speaker == speaker and nearest.speaker != speaker):
			nearest = context
	if nearest:
		cue.seconds = version(nearest.lines[0]).seconds
	return cue if nearest or contexts.is_empty() else null


# A shuffle plays each line once in a round, and never the same line twice running.
static func _index_for_turn(context: Context, turn: int) -> int:
	var size: int = context.lines.size()
	var place: int = turn % size
	if not context.is_shuffled:
		return place
	# Two lines can only alternate, so every round is the first.
	var rounds: int = 0 if size < 3 else floori(turn / float(size))
	var order: PackedInt64Array = _shuffled(size, context.shuffle_seed + rounds)
	var last_before: int = _shuffled(size, context.shuffle_seed + rounds - 1)[-1]
	var repeats: bool = rounds > 0 and last_before == order[0]
	return order[1 - place if repeats and place < 2 else place]


# The random numbers are WyRand's, as in the preview. Sums and products wrap around.
static func _shuffled(size: int, state: int) -> PackedInt64Array:
	var order: PackedInt64Array = []
	order.resize(size)
	for index: int in range(1, size):
		state += _RANDOM_STEP
		var mixed: int = state ^ _RANDOM_MASK
		var random: int = (state * mixed) ^ _high_product(state, mixed)
		var other: int = _high_product(random, index + 1)
		order[index] = order[other]
		order[other] = index
	return order


# Returns the upper half of the 128-bit product of two numbers that are taken as unsigned.
static func _high_product(a: int, b: int) -> int:
	var first: int = _high(a) * (b & _LOW) + _high((a & _LOW) * (b & _LOW))
	var second: int = (a & _LOW) * _high(b) + (first & _LOW)
	return _high(a) * _high(b) + _high(first) + _high(second)


# Returns the upper 32 bits. GDScript may refuse to shift a negative number.
static func _high(bits: int) -> int:
	return ((bits & 0x7FFFFFFFFFFFFFFF) >> 32) | (0x80000000 if bits < 0 else 0)
