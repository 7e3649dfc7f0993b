## One run of the helper process, and the socket to it. The helper ends when the socket closes, as it does when this is freed.
extends RefCounted

const ThPlatform = preload("platform.gd")

const LENGTH_SIZE := 4
## By OS.get_name(), in both versions of Godot.
const SYSTEMS := {"Windows": "windows", "macOS": "darwin", "OSX": "darwin", "Linux": "linux", "X11": "linux", "Server": "linux"}
## A response nearly always comes within this time.
const PROMPT_USEC := 2000
## A long frame, such as one that loads a scene, counts only this much against the helper's time to start.
const LONGEST_STEP_USEC := 100000

## Why the helper is of no more use, or "".
var trouble := ""
## What the hello must carry.
var secret := ""

var _path := ""
var _pid := -1
var _address_file := ""
var _looked_usec := 0
var _waited_usec := 0
var _timeout_usec := 0
var _on_windows: bool = OS.get_name() == "Windows"
var _socket := StreamPeerTCP.new()


## Starts the program at a path, or with "" the one that comes with the game. It does not wait.
func start(path: String, addon_directory: String, timeout_seconds: float) -> void:
	if not SYSTEMS.has(OS.get_name()):
		trouble = "Tickhall needs a helper process, which a game cannot start on %s" % OS.get_name()
		return
	var places: Array = [ProjectSettings.globalize_path(path)] if path != "" else _usual_places(addon_directory)
	for place in places:
		if _path == "" and ThPlatform.file_exists(place):
			_path = place
	if _path == "":
		trouble = "the helper is missing: there is no %s; copy it from the output of the game's sdk command" % _either(places)
		return
	_looked_usec = Time.get_ticks_usec()
	_timeout_usec = int(timeout_seconds * 1000000)
	ThPlatform.make_directory(OS.get_user_data_dir())
	_address_file = OS.get_user_data_dir().path_join("tickhall-%d-%d.json" % [OS.get_process_id(), _looked_usec])
	_pid = ThPlatform.start_process(_path, ["helper", "--address-file", _address_file])
	if _pid <= 0:
		_fail_to_start()


func _usual_places(addon_directory: String) -> Array:
	var system: String = SYSTEMS[OS.get_name()]
	var file: String = "tickhall-helper-%s-%s" % [system, "arm64" if OS.has_feature("arm64") else "amd64"]
	if _on_windows:
		file += ".exe"
	var places: Array = [OS.get_executable_path().get_base_dir().path_join(file)]
	# In an export, res:// is inside a pack, from which no program can run.
	if OS.has_feature("editor"):
		places.push_front(ProjectSettings.globalize_path(addon_directory.path_join("bin").path_join(file)))
	return places


func _either(places: Array) -> String:
	return places[0] if places.size() == 1 else "%s and no %s" % places


## Takes the next step towards a connection, and returns whether there is one. It does not wait.
func advance() -> bool:
	if trouble != "":
		return false
	if secret == "" and ThPlatform.file_exists(_address_file):
		var address: Dictionary = JSON.parse_string(ThPlatform.read_file(_address_file))
		ThPlatform.remove_file(_address_file)
		secret = address["secret"]
		_socket.connect_to_host("127.0.0.1", int(address["port"]))
	if ThPlatform.status_of(_socket) == StreamPeerTCP.STATUS_CONNECTED:
		_socket.set_no_delay(true)
		return true
	var now: int = Time.get_ticks_usec()
	_waited_usec += int(min(now - _looked_usec, LONGEST_STEP_USEC))
	_looked_usec = now
	if ThPlatform.has_ended(_pid) or _waited_usec > _timeout_usec:
		_fail_to_start()
	return false


func _fail_to_start() -> void:
	_fail(("the helper %s did not start; check that it is executable (chmod +x), that it is built for this machine, "
			+ "and that it can write to %s") % [_path, OS.get_user_data_dir()])


## Sends a packet, whose length is in front. Receive its response before sending another.
func send(packet: PackedByteArray) -> void:
	if trouble == "" and _socket.put_data(packet) != OK:
		_fail_to_answer()


## Waits for the response to the last packet. After trouble, that is empty.
func receive() -> PackedByteArray:
	if trouble != "":
		return PackedByteArray()
	if _await_response():
		var received: Array = _socket.get_data(_socket.get_u32())
		if received[0] == OK:
			return received[1]
	_fail_to_answer()
	return PackedByteArray()


func _fail_to_answer() -> void:
	_fail("the helper %s crashed or stopped answering; its own words are on standard error" % _path)


## A plain read would hold the game for ever if the helper hung.
func _await_response() -> bool:
	var began: int = Time.get_ticks_usec()
	while _socket.get_available_bytes() < LENGTH_SIZE:
		var waited: int = Time.get_ticks_usec() - began
		var late: bool = waited > PROMPT_USEC
		if late and (waited > _timeout_usec or ThPlatform.status_of(_socket) != StreamPeerTCP.STATUS_CONNECTED):
			return false
		# A sleep leaves this core to the helper, but on Windows the shortest is a millisecond.
		if late or not _on_windows:
			OS.delay_usec(1)
	return true


func _fail(why: String) -> void:
	trouble = why
	if _pid > 0 and not ThPlatform.has_ended(_pid):
		OS.kill(_pid)
