# A test script extends this, and has a coroutine for each test. The environment names the one to run.
extends SceneTree

var failed := false


func _initialize() -> void:
	Engine.target_fps = 60
	# In case the Go test has died, and cannot end this process.
	create_timer(180).connect("timeout", self, "quit")
	yield(self, "idle_frame")
	yield(call(OS.get_environment("TEST")), "completed")
	if not failed:
		print("PASS")
	quit()


func new_client() -> Tickhall:
	var client := Tickhall.new()
	client.helper_path = OS.get_environment("HELPER")
	root.add_child(client)
	return client


func fail(why: String) -> void:
	failed = true
	print("FAIL: ", why)


func same(what: String, got, want) -> void:
	if typeof(got) != typeof(want) or got != want:
		fail("%s is %s, not %s" % [what, var2str(got), var2str(want)])


func has(what: String, text: String, part: String) -> void:
	if not part in text:
		fail("%s is \"%s\", without \"%s\"" % [what, text, part])


# Yields the value of a call that must succeed.
func value_of(pending: Tickhall.ThCall):
	yield(pending, "completed")
	if pending.error != null:
		fail(pending.error.message)
	return pending.get("value")


# Yields the error of a call that must fail.
func error_of(pending: Tickhall.ThCall) -> Tickhall.ThFailure:
	yield(pending, "completed")
	if pending.error == null:
		fail("a call did not fail")
	return pending.error


# Waits for an expression about x. The test's own timeout ends a wait in vain.
func until(x, condition: String) -> void:
	print("waiting until ", condition)
	var expression := Expression.new()
	expression.parse(condition, ["x"])
	yield(self, "idle_frame")
	while not expression.execute([x]):
		yield(self, "idle_frame")


# Returns an array to which the arguments of each emission are added, as an array.
func record(source: Object, signal_name: String) -> Array:
	var recorder := Recorder.new()
	source.set_meta("recorder_of_" + signal_name, recorder)
	source.connect(signal_name, recorder, "hear")
	return recorder.heard


class Recorder:
	var heard := []

	func hear(first = null, second = null) -> void:
		heard.append([first, second])
