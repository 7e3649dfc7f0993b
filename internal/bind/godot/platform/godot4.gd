## The engine's functions that differ between Godot 3 and Godot 4. This is for Godot 4.
extends RefCounted


## Returns the process's id, or -1.
static func start_process(path: String, arguments: Array) -> int:
	return OS.create_process(path, PackedStringArray(arguments))


static func has_ended(pid: int) -> bool:
	return not OS.is_process_running(pid)


static func file_exists(path: String) -> bool:
	return FileAccess.file_exists(path)


static func read_file(path: String) -> String:
	return FileAccess.get_file_as_string(path)


static func remove_file(path: String) -> void:
	DirAccess.remove_absolute(path)


static func make_directory(path: String) -> void:
	DirAccess.make_dir_recursive_absolute(path)


static func status_of(socket: StreamPeerTCP) -> int:
	socket.poll()
	return socket.get_status()


static func run_while_paused(node: Node) -> void:
	node.process_mode = Node.PROCESS_MODE_ALWAYS
