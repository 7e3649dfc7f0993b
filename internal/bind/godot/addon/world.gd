## The part of the node Tickhall that turns frames into entities and signals.
extends Node

const ThEntity = preload("entity.gd")
const _ThEntityList = preload("entity_list.gd")

## WAITING is in a queue, or joining. OVER and LOST keep the last frame, until a call leaves or joins.
enum ThState { IDLE, WAITING, PLAYING, RECONNECTING, OVER, LOST }
## REFUSED is a predicted spawn that the server did not make, and LEFT_MATCH an entity that went with its match or its helper.
enum ThDespawn { DESTROYED, LEFT_VIEW, REFUSED, LEFT_MATCH }

## The state is one of ThState.
signal state_changed(new_state: int)

const _COUNT_SIZE := 4

# The generated class sets these.
var _head_size := 0
var _state_at := 0
var _rearranged_at := 0
var _event_size := 0
var _despawn_size := 0
var _lists: Array = []
var _has_collections := false

var _records := StreamPeerBuffer.new()
## Each large list or map by its version: its bytes, until the generated code first reads them. It is a meta of _records.
var _collections: Dictionary = {}
var _events_at := 0
var _state := 0


## Returns null if no entity with that id is shown.
func find_entity(id: int) -> ThEntity:
	for list in _lists:
		var entity: ThEntity = list.find(id)
		if entity != null:
			return entity
	return null


## Emits the signal of an event, whose value is at an offset in the records.
func _announce_event(_kind: int, _source: int, _at: int) -> void:
	pass


## Makes a frame the present one, and returns the JSON at its end, or "".
func _show(frame: PackedByteArray) -> String:
	var rearranged: bool = frame[_rearranged_at] != 0
	if rearranged:
		# Entities that are gone keep the old buffer.
		_records = StreamPeerBuffer.new()
		_collections = _collections.duplicate()
		_records.set_meta("collections", _collections)
	_records.data_array = frame
	if rearranged:
		_events_at = _head_size
		for list in _lists:
			_events_at = list.rearrange(_records, _events_at)
	var despawns_at: int = _events_at + _COUNT_SIZE + _u32_at(_events_at) * _event_size
	var messages_at: int = despawns_at + _COUNT_SIZE + _u32_at(despawns_at) * _despawn_size
	if _has_collections:
		messages_at = _take_collections(messages_at)
	var reasons: Dictionary = {}
	if rearranged:
		reasons = _read_reasons(despawns_at)
		# Those that are gone with their match come first, as the next match gives out the same ids.
		_announce_despawns(reasons, true)
		_announce_spawns()
	_announce_events()
	if rearranged:
		_announce_despawns(reasons, false)
	if frame[_state_at] != _state:
		_state = frame[_state_at]
		emit_signal("state_changed", _state)
	if messages_at == frame.size():
		return ""
	_records.seek(messages_at)
	return _records.get_utf8_string(frame.size() - messages_at)


## Shows a frame with no entities, for when there is no helper to send one.
func _show_nothing(new_state: int) -> void:
	var frame := PackedByteArray()
	var counts: int = _lists.size() + (4 if _has_collections else 2)
	for _i in range(_head_size + _COUNT_SIZE * counts):
		frame.append(0)
	frame[_state_at] = new_state
	frame[_rearranged_at] = 1
	_show(frame)
	_collections.clear()


func _u32_at(at: int) -> int:
	_records.seek(at)
	return _records.get_u32()


## Takes the items that are new in this frame, forgets those that are gone, and returns where that part ends.
func _take_collections(start: int) -> int:
	for _i in range(_u32_at(start)):
		var version: int = _records.get_u32()
		var size: int = _records.get_u32()
		var bytes := StreamPeerBuffer.new()
		if size > 0:
			bytes.data_array = _records.get_data(size)[1]
		_collections[version] = bytes
	for _i in range(_records.get_u32()):
		_collections.erase(_records.get_u32())
	return _records.get_position()


func _announce_spawns() -> void:
	for list in _lists:
		for entity in list.arrived:
			emit_signal(list.spawn_signal, entity)
		list.arrived.clear()


func _announce_events() -> void:
	var at: int = _events_at + _COUNT_SIZE
	for _i in range(_u32_at(_events_at)):
		_announce_event(_u32_at(at), _u32_at(at + 4), at + 8)
		at += _event_size


## Returns why each entity has despawned, by its serial.
func _read_reasons(start: int) -> Dictionary:
	var reasons: Dictionary = {}
	for i in range(_u32_at(start)):
		_records.seek(start + _COUNT_SIZE + i * _despawn_size)
		var serial: int = _records.get_u64()
		reasons[serial] = _records.get_u8()
	return reasons


func _announce_despawns(reasons: Dictionary, only_left_match: bool) -> void:
	for list in _lists:
		var later: Array = []
		for entity in list.departed:
			var reason: int = reasons.get(entity.serial, ThDespawn.LEFT_MATCH)
			if only_left_match and reason != ThDespawn.LEFT_MATCH:
				later.append(entity)
			else:
				entity.emit_signal("despawned", reason)
				emit_signal(list.despawn_signal, entity, reason)
		list.departed = later
