# The tests for a scaffolded game, with a lobby.
extends "suite.gd"


func new_player(display_name: String) -> Tickhall:
	var client := new_client()
	var options := Tickhall.ThConfigureOptions.new()
	options.addresses = [OS.get_environment("LOBBY")]
	options.display_name = display_name
	client.configure(options)
	return client


func queue(name: String) -> Tickhall.ThPlayOptions:
	var options := Tickhall.ThPlayOptions.new()
	options.queue = name
	return options


func own_runner(client: Tickhall) -> Tickhall.ThGameRunner:
	var own: Tickhall.ThGameRunner
	while own == null:
		yield(self, "idle_frame")
		for runner in client.runner_entities:
			if runner.owned:
				own = runner
	return own


func paint(client: Tickhall, hue: int) -> Tickhall.ThCall:
	var request := Tickhall.ThGamePaintRequest.new()
	request.hue = hue
	return client.request_paint(request)


func end_match(id: String, reason: String) -> void:
	var http := HTTPRequest.new()
	root.add_child(http)
	var url := "http://%s/tickhall.v1.OperatorService/EndMatch" % OS.get_environment("LOBBY")
	http.request(url, ["Content-Type: application/json"], false, HTTPClient.METHOD_POST, to_json({"matchId": id, "reason": reason}))


func test_the_quick_start_plays() -> void:
	var player: Node2D = load("res://player.gd").new()
	root.add_child(player)
	var runner: Tickhall.ThGameRunner = yield(own_runner(player.client), "completed")
	var action := "ui_left" if runner.position.x > 0 else "ui_right"
	Input.action_press(action)
	yield(until([runner, runner.position.x], "abs(x[0].position.x - x[1]) > 1"), "completed")
	same("there are others", player.client.runner_entities.size() > 1, true)
	same("the nodes", player.dots.size(), player.client.runner_entities.size())
	same("the node's place", player.dots[runner].position, runner.position * 10 + Vector2(300, 300))
	yield(value_of(player.client.leave()), "completed")


func test_a_match_is_played_through_a_crash_to_its_end() -> void:
	var client := new_player("Годо")
	var over := record(client, "over")
	var seat: Tickhall.ThJoined = yield(value_of(client.play(queue("solo"))), "completed")
	var runner: Tickhall.ThGameRunner = yield(own_runner(client), "completed")
	same("the name", client.roster[0].name, "Годо")
	yield(value_of(paint(client, 123)), "completed")
	yield(until(runner, "x.hue == 123"), "completed")
	var refusal: Tickhall.ThFailure = yield(error_of(paint(client, 400)), "completed")
	same("the refusal", [refusal.kind, refusal.code, refusal.message], ["refused", 3, "a hue is from 0 to 359"])

	OS.kill(client._helper._pid)
	client._helper._pid = -1
	yield(runner, "despawned")
	same("the state", client.state, Tickhall.ThState.RECONNECTING)
	var again: Tickhall.ThGameRunner = yield(own_runner(client), "completed")
	same("the seat", [client.self_id, again.id, again.hue], [seat.player, runner.id, 123])

	# Only the server gives points.
	while again.score == 0:
		client.input.move = -again.position.normalized()
		client.input.sprint = true
		yield(self, "idle_frame")
	var stats: Tickhall.ThStats = yield(value_of(client.stats()), "completed")
	same("the statistics", [stats.match_id, stats.snapshots > 0], [seat.match_id, true])

	end_match(seat.match_id, "that will do")
	yield(until(over, "x"), "completed")
	same("the result", [over[0][0].outcome, over[0][0].reason], [Tickhall.ThOutcome.ENDED, "that will do"])
	same("the state", client.state, Tickhall.ThState.OVER)

	var ended := Tickhall.ThPastMatchOptions.new()
	ended.match_id = seat.match_id
	var past: Tickhall.ThPastMatch = yield(value_of(client.past_match(ended)), "completed")
	same("the past match", [past.outcome, past.players[0].display_name], [Tickhall.ThOutcome.ENDED, "Годо"])
	var history: Tickhall.ThHistory = yield(value_of(client.history()), "completed")
	same("the history", history.matches[0].match_id, seat.match_id)


func test_a_room_is_listed_and_watched() -> void:
	var owner := new_player("owner")
	var spectator := new_player("spectator")
	var options := queue("tavern")
	options.attributes = {"host": "godot"}
	var seat: Tickhall.ThJoined = yield(value_of(owner.play(options)), "completed")
	var filter := Tickhall.ThRoomsOptions.new()
	filter.queue = "tavern"
	filter.attributes = options.attributes
	var page: Tickhall.ThRoomPage = yield(value_of(spectator.rooms(filter)), "completed")
	same("the list", [page.rooms.size(), page.rooms[0].id], [1, seat.room_id])
	var watch := Tickhall.ThSpectateOptions.new()
	watch.code = seat.code
	yield(value_of(spectator.spectate(watch)), "completed")
	var followed := Tickhall.ThFollowOptions.new()
	followed.player = seat.player
	yield(value_of(spectator.follow(followed)), "completed")
	yield(until(spectator, "x.runner_entities.size() == 1"), "completed")
	while yield(value_of(spectator.stats()), "completed").following != seat.player:
		pass


func test_a_party_queues_and_accepts() -> void:
	var leader := new_player("leader")
	var member := new_player("member")
	var code := Tickhall.ThJoinPartyOptions.new()
	code.code = yield(value_of(leader.create_party()), "completed").code
	var party: Tickhall.ThParty = yield(value_of(member.join_party(code)), "completed")
	same("the members", [party.members[0].display_name, party.members[1].display_name], ["leader", "member"])
	var offer := Tickhall.ThOfferRolesOptions.new()
	offer.roles = ["tank"]
	yield(value_of(member.offer_roles(offer)), "completed")

	var changes := record(member, "party")
	var proposals := record(leader, "proposal")
	member.watch_party()
	var options := queue("asking")
	options.ask_to_accept = true
	var leading := leader.play(options)
	yield(until(changes, "x"), "completed")
	while changes.back()[0].ticket_id == "":
		yield(self, "idle_frame")
	var follow := Tickhall.ThFollowTicketOptions.new()
	follow.ticket_id = changes.back()[0].ticket_id
	var following := member.follow_ticket(follow)

	yield(until(proposals, "x"), "completed")
	var ticket: Tickhall.ThTicket = proposals[0][0]
	same("the ticket", [ticket.state, ticket.proposal.time_left > 1], [Tickhall.ThTicketState.ACCEPTING, true])
	same("the leader's role", ticket.proposal.role, "healer")
	var answer := Tickhall.ThAcceptOptions.new()
	answer.match_id = ticket.match_id
	answer.accept = true
	leader.accept(answer)
	yield(until([leading, following], "x[0].done and x[1].done"), "completed")
	same("the match", following.value.match_id, leading.value.match_id)


func test_a_code_leads_to_a_private_match() -> void:
	var options := Tickhall.ThCreatePrivateMatchOptions.new()
	options.queue = "asking"
	var created: Tickhall.ThJoined = yield(value_of(new_player("first").create_private_match(options)), "completed")
	var code := Tickhall.ThJoinPrivateMatchOptions.new()
	code.code = created.code
	same("the match", yield(value_of(new_player("second").join_private_match(code)), "completed").match_id, created.match_id)


func test_a_wait_outlasts_a_crash_and_is_canceled() -> void:
	var client := new_player("alone")
	var tickets := record(client, "ticket")
	var waiting := client.play(queue("asking"))
	yield(until(tickets, "x"), "completed")
	while tickets.back()[0].wait == null or tickets.back()[0].wait.reason != Tickhall.ThWaitReason.TOO_FEW_PLAYERS:
		yield(self, "idle_frame")
	var id: String = tickets.back()[0].id

	OS.kill(client._helper._pid)
	client._helper._pid = -1
	tickets.clear()
	yield(until(tickets, "x"), "completed")
	same("the ticket", tickets[0][0].id, id)
	waiting.cancel()
	same("the error", yield(error_of(waiting), "completed").kind, "canceled")


func test_a_helper_that_cannot_run_is_named() -> void:
	var client := new_client()
	client.helper_path = "res://no such file"
	has("the error", yield(error_of(client.sign_in()), "completed").message, "the helper is missing: there is no /")
	client.helper_path = "res://project.godot"
	client.helper_timeout_seconds = 0.2
	has("the error", yield(error_of(client.sign_in()), "completed").message, "真/project.godot did not start; check that it is executable")


func miss_the_helper() -> void:
	var error: Tickhall.ThFailure = yield(error_of(new_player("").sign_in()), "completed")
	has("the error", error.message, OS.get_executable_path().get_base_dir() + "/tickhall-helper-linux-")


func sign_in() -> void:
	has("the account", yield(value_of(new_player("").sign_in()), "completed").account, "guest:")


func play_for_ever() -> void:
	var client := new_player("")
	yield(value_of(client.play(queue("solo"))), "completed")
	print("helper ", client._helper._pid)
	yield(until(null, "false"), "completed")
