## The part of the node Tickhall that talks to the helper process, and replaces one that has crashed.
extends "world.gd"

const _ThAnyCall = preload("call.gd")
const _ThHelper = preload("helper.gd")
const _ThJson = preload("json.gd")
const _ThPlatform = preload("platform.gd")

## Set the input now. It is emitted just before each frame, so that a key moves the player in the frame that it is read in.
signal input_needed
## The entities have moved. It is emitted after the frame's other signals.
signal updated

## The helper takes 1 MiB, of which a little is for the rest of the call.
const _MAX_ARGUMENT_BYTES := 1048000
## A fault that repeats would never end, so this many crashes within the window are the last.
const _MAX_CRASHES := 3
const _CRASH_WINDOW_USEC := 10000000
## An update is a length, a kind, the seconds since the last one, and the input.
const _INPUT_AT := 13

## The helper's file. The default is the one in the addon's bin, and in an export the one beside the game's executable.
@export var helper_path := ""
## How long the helper may take to start, or to answer, before it counts as dead.
@export var helper_timeout_seconds := 10.0

# The generated class sets these.
var _game := ""
var _schema := ""
var _input_size := 0
var _failure_form: Array = []
## A [signal, form] by the name of each notice. The form is empty if the signal has no argument.
var _notices: Dictionary = {}

var _helper: _ThHelper
var _greeted := false
## What a new helper needs to carry on. It holds the player's secrets.
var _memento := ""
var _crashes_usec: Array = []
var _last_update_usec := 0
var _update := StreamPeerBuffer.new()
## The helper owes the response to an update.
var _frame_due := false
## That response, until end_update shows it.
var _frame := PackedByteArray()

var _last_id := 0
## The calls that have no answer, by id, oldest first.
var _unanswered: Dictionary = {}
## A [call, message] for each answer and notice that is yet to be announced. A notice has no call.
var _inbox: Array = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		# The match goes on behind a pause menu.
		_ThPlatform.run_while_paused(self)
	elif what == NOTIFICATION_PREDELETE and _greeted:
		# A helper that only loses its socket takes that for a crash, and keeps the seat.
		_ask("C", "{\"id\":%d,\"call\":\"leave\"}" % (_last_id + 1))


func _process(_delta: float) -> void:
	update_frame()


## Runs one frame. A node in the tree does so by itself; call set_process(false) to choose the moment.
func update_frame() -> void:
	begin_update()
	end_update()


## The first half of update_frame: it sends the input. The helper then makes the frame on another core, while the game does other work.
func begin_update() -> void:
	if _helper != null and not _greeted and _helper.advance():
		_greet()
	if _greeted and not _frame_due and _frame.is_empty():
		emit_signal("input_needed")
		_helper.send(_pack_update())
		_frame_due = true


## The second half of update_frame: it shows the frame. Call it before the same frame is drawn.
func end_update() -> void:
	_take_frame()
	var frame: PackedByteArray = _frame
	_frame = PackedByteArray()
	if not frame.is_empty():
		var messages: String = _show(frame)
		if messages != "":
			for message in JSON.parse_string(messages):
				_receive(message)
	if _helper != null and _helper.trouble != "":
		_recover()
	if not _inbox.is_empty():
		_deliver()
	if not frame.is_empty():
		emit_signal("updated")


func _take_frame() -> void:
	if _frame_due:
		_frame_due = false
		_frame = _helper.receive()


## Writes the input's record at an offset.
func _write_input(_buffer: StreamPeerBuffer, _at: int) -> void:
	pass


func _pack_update() -> PackedByteArray:
	# The delta of _process is scaled and capped, and the server's clock is not.
	var now: int = Time.get_ticks_usec()
	_update.seek(_ThHelper.LENGTH_SIZE + 1)
	_update.put_double((now - _last_update_usec) / 1000000.0)
	_last_update_usec = now
	_write_input(_update, _INPUT_AT)
	return _update.data_array


func _packet(kind: String, body: PackedByteArray) -> PackedByteArray:
	var packet := StreamPeerBuffer.new()
	packet.put_u32(1 + body.size())
	packet.put_data(kind.to_utf8_buffer())
	packet.put_data(body)
	return packet.data_array


## Returns the helper's message, or null after trouble.
func _ask(kind: String, json: String) -> Variant:
	_take_frame()
	_helper.send(_packet(kind, json.to_utf8_buffer()))
	var response: PackedByteArray = _helper.receive()
	return null if response.is_empty() else JSON.parse_string(response.get_string_from_utf8())


func _start_helper() -> void:
	_greeted = false
	_helper = _ThHelper.new()
	_helper.start(helper_path, _addon_directory(), helper_timeout_seconds)


func _addon_directory() -> String:
	# The node's own script may extend the addon's from another directory.
	var sibling: Script = _ThHelper
	return sibling.resource_path.get_base_dir()


func _greet() -> void:
	var hello: Dictionary = {"secret": _helper.secret, "game": _game, "schema": _schema, "memento": _memento}
	var answer: Variant = _ask("H", _ThJson.encode(["any"], hello))
	if answer == null:
		return
	if answer.has("error"):
		_give_up(answer["error"])
		return
	_greeted = true
	var body := PackedByteArray()
	for _i in range(8 + _input_size):
		body.append(0)
	_update.data_array = _packet("U", body)
	_last_update_usec = Time.get_ticks_usec()
	for pending in _unanswered.values():
		_send(pending)


## Makes a call, whose arguments are JSON. The first one starts the helper.
func _begin(pending: _ThAnyCall, call_name: String, arguments: String, result_form: Array) -> void:
	_last_id += 1
	pending._client = self
	pending._id = _last_id
	pending._name = call_name
	pending._arguments = arguments
	pending._result_form = result_form
	if arguments.to_utf8_buffer().size() > _MAX_ARGUMENT_BYTES:
		var why: String = "the arguments of %s are over the limit of %d bytes" % [call_name, _MAX_ARGUMENT_BYTES]
		_inbox.append([pending, {"error": {"kind": "invalid", "message": why}}])
		return
	_unanswered[pending._id] = pending
	if _helper == null:
		_start_helper()
	elif _greeted:
		_send(pending)


func _send(pending: _ThAnyCall) -> void:
	if _helper.trouble != "":
		return
	var again: String = "true" if pending._sent else "false"
	pending._sent = true
	var answer: Variant = _ask("C", "{\"id\":%d,\"call\":\"%s\",\"again\":%s,\"args\":%s}" % [pending._id, pending._name, again, pending._arguments])
	if answer != null:
		_receive(answer)


func _cancel_call(id: int) -> void:
	_begin(_ThAnyCall.new(), "cancel", "{\"id\":%d}" % id, [])


func _receive(message: Dictionary) -> void:
	_memento = message.get("memento", _memento)
	var id: int = int(message.get("id", 0))
	if message.has("notice"):
		_inbox.append([null, message])
	elif not message.has("pending") and _unanswered.has(id):
		_inbox.append([_unanswered[id], message])
		_unanswered.erase(id)


func _deliver() -> void:
	# The answers to calls that a handler makes wait for the next frame, so that its code can first connect to them.
	var due: Array = _inbox
	_inbox = []
	for entry in due:
		if entry[0] == null:
			_announce_notice(entry[1])
		else:
			_complete(entry[0], entry[1])


func _announce_notice(message: Dictionary) -> void:
	var notice: Array = _notices[message["notice"]]
	if notice[1].is_empty():
		emit_signal(notice[0])
	else:
		emit_signal(notice[0], _ThJson.decode(notice[1], message["value"]))


func _complete(pending: _ThAnyCall, message: Dictionary) -> void:
	if message.has("error"):
		pending.set("error", _ThJson.decode(_failure_form, message["error"]))
	elif not pending._result_form.is_empty() and message.get("value") != null:
		pending.set("value", _ThJson.decode(pending._result_form, message["value"]))
	pending.done = true
	pending.emit_signal("completed", pending)


func _recover() -> void:
	var now: int = Time.get_ticks_usec()
	_crashes_usec.append(now)
	while now - _crashes_usec[0] > _CRASH_WINDOW_USEC:
		_crashes_usec.pop_front()
	if not _greeted or _crashes_usec.size() >= _MAX_CRASHES:
		_give_up({"kind": "helper", "message": _helper.trouble})
		return
	_start_helper()
	# The new helper counts serials afresh, so the old entities must go.
	if _is_seated():
		_show_nothing(ThState.RECONNECTING)
	else:
		_show_nothing(ThState.WAITING if _state == ThState.WAITING else ThState.IDLE)


func _is_seated() -> bool:
	return _state == ThState.PLAYING or _state == ThState.RECONNECTING


## Fails all that waits. The next call starts from nothing, with a new helper.
func _give_up(error: Dictionary) -> void:
	push_error("Tickhall: " + error["message"])
	_helper = null
	_greeted = false
	_memento = ""
	_crashes_usec.clear()
	for pending in _unanswered.values():
		_inbox.append([pending, {"error": error}])
	_unanswered.clear()
	if _is_seated():
		_inbox.append([null, {"notice": "lost", "value": error}])
	_show_nothing(ThState.LOST if _is_seated() else ThState.IDLE)
