## Something in the match. A property reads the latest frame when it is asked, so one that nobody reads costs nothing.
## Once the entity has despawned, it keeps its last values.
extends RefCounted

## The reason is one of Tickhall.ThDespawn.
signal despawned(reason: int)

## It stays the same for as long as the entity is shown.
var serial := 0
## What the game's fields and events call it. That of a predicted spawn changes once.
var id: int: get = _read_id
## A player's id, or 0 for the server.
var owner: int: get = _read_owner
## Whether it is this player's.
var owned: bool: get = _read_owned
## Whether it is shown ahead of the server, and not behind.
var predicted: bool: get = _read_predicted

var _records: StreamPeerBuffer
var _at := 0


func _read_id() -> int:
	_records.seek(_at + 8)
	return _records.get_u32()


func _read_owner() -> int:
	_records.seek(_at + 12)
	return _records.get_u32()


func _read_owned() -> bool:
	_records.seek(_at + 16)
	return _records.get_u8() != 0


func _read_predicted() -> bool:
	_records.seek(_at + 17)
	return _records.get_u8() != 0
