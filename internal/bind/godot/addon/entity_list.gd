## The entities of one class.
extends RefCounted

const ThEntity = preload("entity.gd")

var spawn_signal := ""
var despawn_signal := ""
## By ascending id. It is the array that the game sees.
var entities: Array = []
## What the last rearrange found. Whoever announces them empties these.
var arrived: Array = []
var departed: Array = []

var _entity_class: GDScript
var _record_size := 0
var _by_serial: Dictionary = {}


func _init(entity_class: GDScript, record_size: int, shown: Array, spawned: String, despawned: String) -> void:
	_entity_class = entity_class
	_record_size = record_size
	entities = shown
	spawn_signal = spawned
	despawn_signal = despawned


## Reads the class's part of a frame, and returns where the next part starts.
func rearrange(records: StreamPeerBuffer, start: int) -> int:
	records.seek(start)
	var count: int = records.get_u32()
	var at: int = start + 4
	var present: Dictionary = {}
	entities.clear()
	for _i in range(count):
		records.seek(at)
		var serial: int = records.get_u64()
		var entity: ThEntity = _by_serial.get(serial)
		if entity == null:
			entity = _entity_class.new()
			entity.serial = serial
			arrived.append(entity)
		entity._records = records
		entity._at = at
		entities.append(entity)
		present[serial] = entity
		at += _record_size
	if count - arrived.size() < _by_serial.size():
		for earlier in _by_serial:
			if not present.has(earlier):
				departed.append(_by_serial[earlier])
	_by_serial = present
	return at


func find(id: int) -> ThEntity:
	var low := 0
	var high: int = entities.size()
	while low < high:
		var middle: int = (low + high) >> 1
		var entity: ThEntity = entities[middle]
		if entity.id == id:
			return entity
		if entity.id < id:
			low = middle + 1
		else:
			high = middle
	return null
