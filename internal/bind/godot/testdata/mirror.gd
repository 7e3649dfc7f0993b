# The tests for mirrorGame, which need no lobby.
extends "suite.gd"


func hosting(client: Tickhall, movers: int) -> void:
	var options := Tickhall.ThHostOptions.new()
	options.listen = "127.0.0.1:0"
	options.display_name = "Хозяин"
	options.settings = {"movers": str(movers)}
	yield(value_of(client.host(options)), "completed")
	yield(until(client, "x.mirror_entities.size() == 1 and x.mover_entities.size() == %d" % movers), "completed")


# Yields a client in a match that another client's helper serves.
func guest_of(server: Tickhall, movers: int) -> Tickhall:
	var options := Tickhall.ThServeOptions.new()
	options.listen = "127.0.0.1:0"
	options.settings = {"movers": str(movers)}
	var invitee := Tickhall.ThJoinInviteOptions.new()
	invitee.invite = yield(value_of(server.serve(options)), "completed").text
	var guest := new_client()
	yield(value_of(guest.join_invite(invitee)), "completed")
	yield(until(guest, "x.mirror_entities.size() == 1 and x.mover_entities.size() == %d" % movers), "completed")
	return guest


func test_every_kind_of_field_is_read() -> void:
	var client := new_client()
	yield(hosting(client, 0), "completed")
	var mirror: Tickhall.ThGameMirror = client.mirror_entities[0]
	same("the head", [mirror.owner, mirror.owned], [client.self_id, true])
	same("the client", [client.state, client.tick_rate], [Tickhall.ThState.PLAYING, 60])
	same("the vector", mirror.place, Vector3(1, 2, 3))
	same("the rotation", mirror.rotation.is_equal_approx(Quat(0, 1, 0, 0)), true)
	same("the grid", mirror.grid, [[1, 2, 3], [4, 5, 65535]])
	var items: Array = mirror.items
	same("the items", [items.size(), items[0].label, items[0].count, items[1].label], [2, "меч", -2, "12345678"])
	same("the rest", [mirror.owner_, mirror.ammo], [77, 9])
	same("the roster", client.roster[0].name, "Хозяин")
	same("the entity by its id", client.find_entity(mirror.id), mirror)
	same("no entity", client.find_entity(123456), null)


func test_large_lists_and_maps_are_read_and_follow_their_changes() -> void:
	var client: Tickhall = yield(guest_of(new_client(), 0), "completed")
	yield(until(client, "x.chest_entities.size() == 1 and not x.chest_entities[0].ground.pending"), "completed")
	var chest: Tickhall.ThGameChest = client.chest_entities[0]
	var ground := chest.ground
	same("the list", [ground.items.size(), ground.items[250], ground.items[19999]], [20000, 250, 19999 % 251])
	same("the maps", [chest.shelves.bags[0].items.size(), chest.shelves.bags[1].items["меч"].pair], [0, [1, -2]])
	same("the set", chest.seen.items.keys(), [-3, 4])
	client.input.on = true
	yield(until(chest, "x.ground.version != %d" % ground.version), "completed")
	same("the edit", [chest.ground.items[7], chest.shelves.bags[1].items.size(), chest.seen.items.keys()], [200, 0, [-3, 0, 4]])
	same("the earlier items", ground.items[7], 7)
	ground = chest.ground
	yield(client, "updated")
	same("the list of the next frame", chest.ground, ground)
	yield(value_of(client.request_destroy(chest.id)), "completed")
	yield(until(client, "x.chest_entities.size() == 0"), "completed")
	same("the list after a despawn", chest.ground.items[7], 200)


func test_an_input_shows_in_the_frame_that_takes_it() -> void:
	var client: Tickhall = yield(guest_of(new_client(), 0), "completed")
	yield(until(client, "x.ticks > 0 and x.mirror_entities[0].predicted"), "completed")
	yield(client, "input_needed")
	var input: Tickhall.ThGameControls = client.input
	input.small = -128
	input.wide = -9007199254740993
	input.count = 4294967295
	input.aim = 0.5
	input.move = Vector2(-1, 0.25)
	input.names = ["aЖЖ", "abcdef"]
	input.on = true
	yield(client, "updated")
	while client.ticks == 0:
		yield(client, "updated")
	var seen: Tickhall.ThGameControls = client.mirror_entities[0].seen
	same("the input", [seen.small, seen.wide, seen.count, seen.aim, seen.move, seen.names, seen.on],
			[-128, -9007199254740993, 4294967295, 0.5, Vector2(-1, 0.25), ["aЖ", "abcd"], true])


func test_a_call_fits_between_the_halves_of_an_update() -> void:
	var client: Tickhall = yield(guest_of(new_client(), 3), "completed")
	client.set_process(false)
	var updates := record(client, "updated")
	yield(self, "idle_frame")
	var before := updates.size()
	client.begin_update()
	var stats := client.stats()
	client.end_update()
	same("the frame and the call", [updates.size() - before, client.mover_entities.size(), stats.done, stats.error], [1, 3, true, null])


func test_spawns_events_and_despawns_are_signals() -> void:
	var client := new_client()
	var spawned := record(client, "mover_spawned")
	var despawned := record(client, "mover_despawned")
	var found := record(client, "found_event")
	var pings := record(client, "ping_event")
	yield(hosting(client, 3), "completed")
	same("the spawns", spawned.size(), 3)
	var doomed: Tickhall.ThGameMover = client.mover_entities[0]
	var last: Tickhall.ThGameMover = client.mover_entities[2]
	var ids := [doomed.id, last.id]
	var own := record(doomed, "despawned")

	same("the response", yield(value_of(client.request_destroy(doomed.id)), "completed"), true)
	yield(until([despawned, found, pings], "x[0] and x[1] and x[2]"), "completed")
	same("the despawns", despawned, [[doomed, Tickhall.ThDespawn.DESTROYED]])
	same("the entity's own signal", own, [[Tickhall.ThDespawn.DESTROYED, null]])
	same("the ids, of which one is gone and one has moved", [doomed.id, last.id], ids)
	same("the event", [found[0][0], found[0][1].label, found[0][1].count], [client.mirror_entities[0].id, "key", 7])
	yield(until([last, last.position], "x[0].position != x[1]"), "completed")

	yield(value_of(client.leave()), "completed")
	yield(until(client, "x.state == 0"), "completed")
	same("the last despawn", despawned[2], [last, Tickhall.ThDespawn.LEFT_MATCH])
	same("the spawns", spawned.size(), 3)


func test_messages_come_back_whole() -> void:
	var client := new_client()
	yield(hosting(client, 0), "completed")
	var result := Tickhall.ThResult.new()
	result.outcome = Tickhall.ThOutcome.ENDED
	result.reason = "\"quoted\" \\ <b> %s 真 😀\n" + char(1)
	result.payload = PoolByteArray([0, 255])
	result.settings = {"a\"b": "c"}
	result.epoch = -2
	result.end_time = "2030-01-02T03:04:05Z"
	result.players = [Tickhall.ThPlayerResult.new()]
	result.players[0].score = -9007199254740993
	var back: Tickhall.ThResult = yield(value_of(client.request_result(result)), "completed")
	same("the result", [back.outcome, back.reason, back.payload, back.settings["a\"b"], back.epoch, back.end_time, back.create_time],
			[result.outcome, result.reason, result.payload, "c", -2, result.end_time, null])
	same("the score", back.players[0].score, -9007199254740993)

	var hello := Tickhall.ThGameHello.new()
	hello.seat_key = ""
	hello = yield(value_of(client.request_hello(hello)), "completed")
	same("a zero that is set, and one that is not", [hello.seat_key, hello.join_token], ["", null])
	same("any JSON", yield(value_of(client.request_any({"a": [1.5, null, true]})), "completed")["a"], [1.5, null, true])
	same("a duration", yield(value_of(client.request_duration(1.25)), "completed"), 1.25)
	for number in [0.123456789012, -1.5 * pow(10, -20), 2.5 * pow(10, 30)]:
		var ratio: float = yield(value_of(client.request_double(number)), "completed") / number
		same("a number's precision", abs(ratio - 1) < pow(10, -12), true)
	same("infinity", yield(value_of(client.request_double(-INF)), "completed"), -INF)

	result.reason = "x".repeat(1 << 20)
	has("a huge call's error", yield(error_of(client.request_result(result)), "completed").message, "over the limit")
	same("the statistics", yield(value_of(client.stats()), "completed").connected, true)


func test_a_kicked_guest_is_told_why() -> void:
	var server := new_client()
	var guest: Tickhall = yield(guest_of(server, 0), "completed")
	var lost := record(guest, "lost")
	var kick := Tickhall.ThKickFromServerOptions.new()
	kick.player = guest.self_id
	kick.reason = "no camping"
	server.kick_from_server(kick)
	yield(until(lost, "x"), "completed")
	has("the failure", lost[0][0].message, "no camping")
	same("the state", guest.state, Tickhall.ThState.LOST)
	same("the situation", yield(value_of(guest.situation()), "completed").kind, Tickhall.ThSituationKind.REMOVED)


func test_a_helper_that_hangs_is_replaced() -> void:
	var guest: Tickhall = yield(guest_of(new_client(), 0), "completed")
	var id: int = guest.mirror_entities[0].id
	var states := record(guest, "state_changed")
	guest._helper._timeout_usec = 300000
	OS.execute("sh", ["-c", "kill -STOP %d" % guest._helper._pid], true, [])
	var error: Tickhall.ThFailure = yield(error_of(guest.request_double(1)), "completed")
	has("a request's error", error.message, "may or may not have taken effect")
	yield(until(guest, "x.state == 2 and x.mirror_entities"), "completed")
	same("the first state", states[0][0], Tickhall.ThState.RECONNECTING)
	same("the entity", [guest.mirror_entities[0].id, guest.mirror_entities[0].owned], [id, true])


func test_a_helper_that_keeps_crashing_is_given_up() -> void:
	var guest: Tickhall = yield(guest_of(new_client(), 0), "completed")
	var lost := record(guest, "lost")
	while lost.empty():
		yield(self, "idle_frame")
		if guest._greeted and guest._helper.trouble == "":
			OS.kill(guest._helper._pid)
			guest._helper._pid = -1
	has("the failure", lost[0][0].message, "crashed")
	same("its kind", lost[0][0].kind, Tickhall.ThFailureKind.HELPER)
	same("what is left", [guest.state, guest.mirror_entities], [Tickhall.ThState.LOST, []])
	yield(hosting(guest, 0), "completed")


func test_a_freed_node_ends_its_helper() -> void:
	var first := new_client()
	yield(hosting(first, 0), "completed")
	# A later child must not keep the first one's socket open.
	yield(hosting(new_client(), 0), "completed")
	var stat := "/proc/%d/stat" % first._helper._pid
	first.queue_free()
	var file := File.new()
	while file.open(stat, File.READ) == OK and not ") Z " in file.get_line():
		yield(self, "idle_frame")


func test_a_freed_node_gives_its_seat_up() -> void:
	var options := Tickhall.ThHostOptions.new()
	options.listen = "127.0.0.1:0"
	options.grace_ms = 600000
	var host := new_client()
	yield(value_of(host.host(options)), "completed")
	var invitee := Tickhall.ThJoinInviteOptions.new()
	invitee.invite = yield(value_of(host.invite()), "completed").text
	var guest := new_client()
	yield(value_of(guest.join_invite(invitee)), "completed")
	yield(until(host, "x.mirror_entities.size() == 2"), "completed")
	guest.queue_free()
	var away := 3
	while host.roster.size() == 2 and host.roster[1].status < away:
		yield(self, "idle_frame")
	same("the seat waits", host.roster.size() == 2 and host.roster[1].status == away, false)


func measure_frames() -> void:
	var server := new_client()
	var guest: Tickhall = yield(guest_of(server, 200), "completed")
	server.set_process(false)
	guest.set_process(false)
	var polls := []
	var reads := []
	for _i in range(900):
		yield(self, "idle_frame")
		var began := OS.get_ticks_usec()
		guest.update_frame()
		var polled := OS.get_ticks_usec()
		for mover in guest.mover_entities:
			var _position: Vector3 = mover.position
		reads.append(OS.get_ticks_usec() - polled)
		polls.append(polled - began)
	var halves := []
	for _i in range(900):
		yield(self, "idle_frame")
		var began := OS.get_ticks_usec()
		guest.begin_update()
		var sent := OS.get_ticks_usec()
		while OS.get_ticks_usec() < sent + 4000:  # the game's other work
			pass
		var resumed := OS.get_ticks_usec()
		guest.end_update()
		halves.append(sent - began + OS.get_ticks_usec() - resumed)
	polls.sort()
	halves.sort()
	reads.sort()
	for figure in [polls[450], halves[450], reads[450]]:
		print("figure ", figure)
