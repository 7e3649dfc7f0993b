## A call to the helper. The classes that extend it have the error and the value.
extends RefCounted

## Comes once, and never before the call's function has returned.
signal completed(finished: RefCounted)

## Whether completed has been emitted.
var done := false

var _client: Node
var _id := 0
var _name := ""
var _arguments := ""
var _result_form: Array = []
var _sent := false


## Gives up, so that the call completes with the error "canceled", unless its answer is on the way.
func cancel() -> void:
	if not done and is_instance_valid(_client):
		_client.call("_cancel_call", _id)
