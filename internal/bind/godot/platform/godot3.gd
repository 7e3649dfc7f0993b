## The engine's functions that differ between Godot 3 and Godot 4. This is for Godot 3.
extends Reference


## Returns the process's id, or -1.
static func start_process(path: String, arguments: Array) -> int:
	return OS.execute(path, PoolStringArray(arguments), false)


## Godot 3.2 cannot tell, so a helper that fails to start is found out by its silence.
static func has_ended(_pid: int) -> bool:
	return false


static func file_exists(path: String) -> bool:
	return File.new().file_exists(path)


static func read_file(path: String) -> String:
	var file := File.new()
	if file.open(path, File.READ) != OK:
		return ""
	return file.get_as_text()


static func remove_file(path: String) -> void:
	Directory.new().remove(path)


static func make_directory(path: String) -> void:
	Directory.new().make_dir_recursive(path)


static func status_of(socket: StreamPeerTCP) -> int:
	return socket.get_status()


static func run_while_paused(node: Node) -> void:
	node.pause_mode = Node.PAUSE_MODE_PROCESS
